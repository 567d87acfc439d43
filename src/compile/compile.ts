// Turns a definition into a program: places each node, lays out the slots, and has each kind build its closures.
import type { Halt, Tick } from "../core/compiled";
import type {
	Carried,
	Definition,
	EntryOffset,
	Instrument,
	Kind,
	Locate,
	Memory,
	Position,
	Program,
	Reporter,
	SiteOf,
	WaitingAt,
} from "../core/program";
import type { Shape } from "../core/shape";
import { Slot } from "../core/state";
import { fuse } from "./fusion/fuse";

/** What the sites of one compilation gather. */
interface Layout {
	readonly reused: ReadonlySet<Definition>;
	readonly memory: Map<object, Memory>;
	readonly shared: Map<object, defined>;
	readonly forgottenOnError: Array<number>;
	readonly beginnings: Array<Halt>;
	nextSlot: number;
	usesClock: boolean;
}

class BuildSite implements SiteOf<Kind> {
	constructor(
		readonly position: Position,
		private readonly layout: Layout,
	) {}

	remember(count: number, carried?: Carried, key: object = this.position.definition): number {
		const { layout } = this;
		if (!layout.memory.has(key)) {
			layout.memory.set(key, { first: layout.nextSlot, count, carried });
			layout.nextSlot += count;
		}
		return layout.memory.get(key)!.first;
	}

	reserve(count = 1): number {
		this.layout.nextSlot += count;
		return this.layout.nextSlot - count;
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

	onFirstTick(begin: Halt): void {
		this.layout.beginnings.push(begin);
	}

	share<T extends defined>(key: object, create: () => T): T {
		const { shared } = this.layout;
		if (!shared.has(key)) shared.set(key, create());
		return shared.get(key) as T;
	}

	locateChildren(locate: Locate): void {
		this.position.locate = locate;
	}

	timeChildren(entryOffset: EntryOffset): void {
		this.position.entryOffset = entryOffset;
	}

	reportWaiting(waitingAt: WaitingAt): void {
		this.position.waitingAt = waitingAt;
	}

	offerShape(shape: Shape): void {
		this.position.shape = shape;
	}

	wrapTick(around: (tick: Tick) => Tick): void {
		this.position.around = around;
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

function withBeginnings(tick: Tick, layout: Layout): Tick {
	const { beginnings } = layout;
	if (beginnings.isEmpty()) return tick;
	const hasBegun = layout.nextSlot++;
	layout.forgottenOnError.push(hasBegun);
	return (board, agent, dt, state, base) => {
		if (state[hasBegun] === false) {
			for (const begin of beginnings) begin(board, agent, state, base);
			state[hasBegun] = true;
		}
		return tick(board, agent, dt, state, base);
	};
}

function compile(root: Definition, instrument: Instrument | false): Program {
	const positions = new Array<Position>();
	const layout: Layout = {
		reused: findReused(root),
		memory: new Map(),
		shared: new Map(),
		forgottenOnError: [],
		beginnings: [],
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
		let { tick } = instrument ? plain : fused;
		if (position.around) tick = position.around(tick);
		if (!parent) tick = withBeginnings(tick, layout);
		position.compiled = instrument ? instrument({ ...fused, tick }, position) : { ...fused, tick };
		return position;
	};

	const { tick, size } = place(root, undefined, 1).compiled;
	const { usesClock, nextSlot: base, forgottenOnError, memory } = layout;
	return {
		tick,
		usesClock,
		base,
		slots: base + size - 1,
		positions,
		forgottenOnError,
		memory,
	};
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
