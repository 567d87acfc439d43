// Reads files as the Instances that Rojo would make of them.
import { parse, ParseError, printParseErrorCode } from "jsonc-parser";
import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import path from "node:path";
import picomatch from "picomatch";
import type { Files, Item } from "./job";

const MAX_FILES = 50_000;
const SCRIPT = /(?:\.(server|client))?\.luau?$/;
const SCRIPT_CLASSES: Record<string, string> = { server: "Script", client: "LocalScript" };
/** What Rojo makes an Instance of, and the host does not. */
const UNREADABLE = /\.(rbxmx?|csv|toml|ya?ml|model\.jsonc?|meta\.jsonc?)$/;
const PROJECT = /\.project\.jsonc?$/;

interface ProjectNode {
	$path?: string | { optional: string };
	$className?: string;
	$properties?: Record<string, unknown>;
}

interface Project {
	name?: string;
	tree: ProjectNode;
	globIgnorePaths?: Array<string>;
}

function readText(file: string): string {
	return new TextDecoder().decode(readFileSync(file));
}

/** How messages name a file. */
export function nameOf(file: string): string {
	const relative = path.relative(".", file);
	return (relative.startsWith("..") ? path.resolve(file) : relative).replaceAll(path.sep, "/");
}

export function findProjectIn(folder: string): string | undefined {
	return ["default.project.json", "default.project.jsonc"].map((name) => path.join(folder, name)).find(existsSync);
}

function parseProject(file: string): Project {
	const problems: Array<ParseError> = [];
	const text = readText(file);
	const project = parse(text, problems, { allowTrailingComma: true }) as Partial<Project> | undefined;
	if (problems.length > 0) {
		const line = text.slice(0, problems[0].offset).split("\n").length;
		throw new Error(`${nameOf(file)}:${line}: this is not valid JSON (${printParseErrorCode(problems[0].error)}).`);
	}
	if (typeof project?.tree !== "object" || project.tree === null) throw new Error(`${nameOf(file)} has no "tree".`);
	return project as Project;
}

export class RojoReader {
	readonly leftOut: Array<string> = [];
	private readonly ignored: Array<(file: string) => boolean> = [];
	private readonly open = new Set<string>();
	private visited = 0;

	constructor(readonly files: Files = {}) {}

	readProject(file: string, name?: string): Item | undefined {
		const { tree, name: ownName = "game", globIgnorePaths = [] } = parseProject(file);
		const folder = path.dirname(file);
		const matches = picomatch(globIgnorePaths, { dot: true });
		this.ignored.push((other) => matches(path.relative(folder, other).replaceAll(path.sep, "/")));
		const item = this.within(file, () => this.readNode(name ?? ownName, tree, file, false));
		this.ignored.pop();
		return item;
	}

	/** `only` limits a folder to some of its entries, at every depth. */
	readPath(location: string, name?: string, only?: (entry: string) => boolean): Item | undefined {
		if (++this.visited > MAX_FILES) throw new Error(`The game has more than the limit of ${MAX_FILES} files.`);
		const entry = path.basename(location);
		if (this.ignored.some((isIgnored) => isIgnored(location))) return undefined;
		const stats = statSync(location, { throwIfNoEntry: false });
		if (stats?.isDirectory()) return this.readFolder(location, name ?? entry, only);
		if (!stats?.isFile()) return undefined;
		if (PROJECT.test(entry)) return this.readProject(location, name);

		const script = SCRIPT.exec(entry);
		const isData = !UNREADABLE.test(entry) && /\.(json|txt)$/.test(entry);
		if (UNREADABLE.test(entry)) this.leftOut.push(nameOf(location));
		if (!script && !isData) return undefined;
		const file = nameOf(location);
		this.files[file] = readText(location);
		const className = entry.endsWith(".txt") ? "StringValue" : (SCRIPT_CLASSES[script?.[1] ?? ""] ?? "ModuleScript");
		return { name: name ?? entry.replace(script ? SCRIPT : /\.\w+$/, ""), className, file, children: [] };
	}

	private readFolder(folder: string, name: string, only?: (entry: string) => boolean): Item | undefined {
		const project = only ? undefined : findProjectIn(folder);
		if (project) return this.readProject(project, name);
		return this.within(folder, () => {
			const entries = readdirSync(folder).filter((entry) => only?.(entry) ?? true);
			const children = entries
				.sort()
				.flatMap((entry) => this.readPath(path.join(folder, entry), undefined, only) ?? []);
			const init = children.find((child) => child.name === "init" && SCRIPT.test(child.file ?? ""));
			return { className: "Folder", ...init, name, children: children.filter((child) => child !== init) };
		});
	}

	private readNode(name: string, node: ProjectNode, project: string, isService: boolean): Item | undefined {
		if (typeof node !== "object" || node === null) throw new Error(`${nameOf(project)}: "${name}" must be an object.`);
		const { $path, $className, $properties } = node;
		let item: Item | undefined = { name, className: "Folder", children: [] };
		if ($path !== undefined) {
			const location = path.resolve(path.dirname(project), typeof $path === "string" ? $path : $path.optional);
			if (typeof $path === "string" && !existsSync(location)) {
				throw new Error(`${nameOf(project)} names ${$path}, which does not exist. Is the game built, and installed?`);
			}
			item = this.readPath(location, name);
		}
		if (!item) return undefined;
		const className =
			$className ?? (isService || (item.className === "Folder" && $path === undefined) ? name : item.className);
		const listed = Object.entries(node)
			.filter(([key]) => !key.startsWith("$"))
			.flatMap(([key, child]) => this.readNode(key, child as ProjectNode, project, className === "DataModel") ?? []);
		return { ...item, className, properties: $properties, children: [...item.children, ...listed] };
	}

	/** Keeps a link or a project that leads back to itself from being read for ever. */
	private within(location: string, read: () => Item | undefined): Item | undefined {
		const real = realpathSync(location);
		if (this.open.has(real)) throw new Error(`${nameOf(location)} contains itself.`);
		this.open.add(real);
		const item = read();
		this.open.delete(real);
		return item;
	}
}
