// Turns a definition into a program: places each node, lays out the slots, and has each kind build its closures.
import type { Definition, Instrument, Kind, Locate, Position, Program, Reporter, SiteOf } from "../core/program";
import type { Shape } from "../core/shape";
import { Slot } from "../core/state";
import { fuse } from "./fusion/fuse";

/** What the sites of one compilation gather. */
interface Layout {
	readonly reused: ReadonlySet<Definition>;
	readonly memory: Map<Definition, number>;
	readonly shared: Map<object, defined>;
	readonly forgottenOnError: Array<number>;
	nextSlot: number;
	usesClock: boolean;
}

class BuildSite implements SiteOf<Kind> {
	constructor(
		readonly position: Position,
		private readonly layout: Layout,
	) {}

	remember(count: number): number {
		const { layout } = this;
		let first = layout.memory.get(this.position.definition);
		if (first === undefined) {
			first = layout.nextSlot;
			layout.nextSlot += count;
			layout.memory.set(this.position.definition, first);
		}
		return first;
	}

	reserve(): number {
		return this.layout.nextSlot++;
	}

	forgetOnError(slot: number): void {
		this.layout.forgottenOnError.push(slot);
	}

	isReused(): boolean {
		return this.layout.reused.has(this.position.definition);
	}

	useClock(): void {
		this.layout.usesClock = true;
	}

	share<T extends defined>(key: object, create: () => T): T {
		const { shared } = this.layout;
		if (!shared.has(key)) shared.set(key, create());
		return shared.get(key) as T;
	}

	locateChildren(locate: Locate): void {
		this.position.locate = locate;
	}

	offerShape(shape: Shape): void {
		this.position.shape = shape;
	}

	report(reporter: Reporter<object>): void {
		this.position.report = reporter;
	}
}

function findReused(root: Definition): Set<Definition> {
	const seen = new Set<Definition>();
	const reused = new Set<Definition>();
	const visit = (definition: Definition): void => {
		if (seen.has(definition)) reused.add(definition);
		else seen.add(definition);
		for (const child of definition.children) visit(child);
	};
	visit(root);
	return reused;
}

function compile(root: Definition, instrument: Instrument | false): Program {
	const positions = new Array<Position>();
	const layout: Layout = {
		reused: findReused(root),
		memory: new Map(),
		shared: new Map(),
		forgottenOnError: [],
		nextSlot: Slot.FirstFree,
		usesClock: false,
	};

	const place = (definition: Definition, parent: Position | undefined, index: number): Position => {
		const position: Position = {
			id: positions.size() + 1,
			definition,
			parent,
			index,
			depth: parent ? parent.depth + 1 : 0,
			children: [],
			last: 0,
			compiled: undefined!,
		};
		positions.push(position);
		for (const [childIndex, child] of ipairs(definition.children)) {
			position.children.push(place(child, position, childIndex));
		}
		position.last = positions.size();

		const site = new BuildSite(position, layout);
		const children = position.children.map((child) => child.compiled);
		const plain = definition.build(site, children);
		const fused = fuse(site, plain);
		position.compiled = instrument ? { ...fused, tick: instrument(plain.tick, position) } : fused;
		return position;
	};

	const { tick, size } = place(root, undefined, 1).compiled;
	const { usesClock, nextSlot: base, forgottenOnError } = layout;
	return { tick, usesClock, base, slots: base + size - 1, positions, forgottenOnError };
}

/**
 * An instrumented program calls every node's own tick, and the usual one is fused. They have the same slots,
 * so a context can change between them in mid-run.
 */
export function programOf(root: Definition, instrument: Instrument | false = false): Program {
	const programs = (root.programs ??= new Map());
	if (!programs.has(instrument)) programs.set(instrument, compile(root, instrument));
	return programs.get(instrument)!;
}
