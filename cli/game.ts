// The user's game as the host mounts it: from its Rojo project, or else from a folder of scripts.
import { existsSync } from "node:fs";
import path from "node:path";
import type { Files, Item } from "./job";
import { findProjectIn, nameOf, RojoReader } from "./rojo";

export interface Placed {
	item: Item;
	/** The names from `game` down to it. */
	path: Array<string>;
}

function findProjectAbove(folder: string): string | undefined {
	const parent = path.dirname(folder);
	return findProjectIn(folder) ?? (parent === folder ? undefined : findProjectAbove(parent));
}

function isOwnCode(entry: string): boolean {
	return !/^(\.|node_modules$|package(-lock)?\.json$|tsconfig)|\.(txt|toml|ya?ml|csv|project\.jsonc?)$/.test(entry);
}

function placeAll(items: Array<Item>, above: Array<string>): Array<Placed> {
	return items.flatMap((item) => {
		const own = [...above, item.name];
		return [{ item, path: own }, ...placeAll(item.children, own)];
	});
}

export class Game {
	readonly services: Array<Item> = [];
	/** Where its tsconfig.json would be. */
	readonly folder: string;
	private readonly reader = new RojoReader();

	/** `library` is the package's own copy of Canopy, for a game that has none. */
	constructor(near: string, givenProject: string | undefined, library: string) {
		if (givenProject !== undefined && !existsSync(givenProject)) throw new Error(`There is no ${givenProject}.`);
		const project = givenProject ?? findProjectAbove(path.resolve(near));
		const root = project === undefined ? undefined : this.reader.readProject(project);
		// The project of a library or a model is not a game.
		if (project !== undefined && root?.className === "DataModel") {
			this.folder = path.dirname(project);
			this.services.push(...root.children);
		} else {
			this.folder = near;
			this.reader = new RojoReader();
			this.addTo("ServerScriptService", this.reader.readPath(near, "Game", isOwnCode)!);
		}
		const isCanopy = ({ children }: Item): boolean =>
			["api", "scheduler"].every((name) => children.some((child) => child.name === name));
		const hasShortcut = this.all().some(({ path: names }) => names.join(".") === "ReplicatedStorage.Canopy");
		if (!hasShortcut && !(root?.className === "DataModel" && this.all().some(({ item }) => isCanopy(item)))) {
			this.addTo("ReplicatedStorage", this.reader.readPath(library, "Canopy")!);
		}
	}

	get files(): Files {
		return this.reader.files;
	}

	get leftOut(): Array<string> {
		return this.reader.leftOut;
	}

	all(): Array<Placed> {
		return placeAll(this.services, []);
	}

	/** A script that the project does not have goes in ServerScriptService. */
	place(file: string): Placed {
		const find = (): Placed | undefined => this.all().find(({ item }) => item.file === nameOf(file));
		if (!find()) this.addTo("ServerScriptService", new RojoReader(this.files).readPath(file)!);
		return find()!;
	}

	private addTo(name: string, item: Item): void {
		if (!this.services.some((service) => service.name === name))
			this.services.push({ name, className: name, children: [] });
		this.services.find((service) => service.name === name)!.children.push(item);
	}
}
