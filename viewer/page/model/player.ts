// The user's place in one recording, and the ways to move through it.
import { least } from "d3-array";
import type { Recording, Tick } from "../../recording";
import { leavesAt } from "./activity";
import { changesOf, incidentsOf, runsOf } from "./history";
import { Box, Tree, treeOf } from "./tree";

export type Direction = 1 | -1;

/** What outlasts a reload. */
export interface Place {
	/** The tick's own number, because a live recording drops ticks from its start. */
	tick: number;
	isFollowing: boolean;
	selected?: number;
	/** The part of the timeline that is zoomed in on. */
	window?: [start: number, end: number];
}

/** In milliseconds. Ticks that were made by hand, or around a pause, would otherwise flash by or stall. */
const [SHORTEST_STEP, LONGEST_STEP] = [16, 500];
/** A larger tree starts with its unvisited branches folded. */
const SMALL_TREE = 40;

export class Player {
	readonly tree: Tree;
	foldsUnvisited: boolean;
	/** What the user has folded or unfolded, which overrides `foldsUnvisited`. */
	folds: ReadonlyMap<Box, boolean> = new Map();
	/** The last box that had to be brought into view. It is a new object each time. */
	reveal?: { box: Box; tick: number };
	private timer?: number;

	constructor(
		readonly recording: Recording,
		readonly place: Place,
		readonly changed: () => void,
	) {
		this.tree = treeOf(recording.tree.nodes);
		this.foldsUnvisited = this.tree.boxes.length > SMALL_TREE;
	}

	get index(): number {
		const { recording, place } = this;
		// While an agent is live, its stop is news.
		if (place.isFollowing && !this.isLive) return recording.lastRealIndex;
		return recording.indexAt(place.isFollowing ? Infinity : place.tick);
	}

	get tick(): Tick | undefined {
		return this.recording.ticks[this.index];
	}

	get selected(): Box | undefined {
		return this.place.selected === undefined ? undefined : this.tree.boxOf(this.place.selected);
	}

	/** The node that holds up the tick after this one. */
	get stalled(): Box | undefined {
		const { agent, ticks } = this.recording;
		return agent.stalled && this.index >= ticks.length - 1 ? this.tree.boxOf(agent.stalled[0]) : undefined;
	}

	/** The number of the tick that the user was on, if it is no longer held. */
	get lostTick(): number | undefined {
		const { place, tick } = this;
		return tick && !place.isFollowing && place.tick > 0 && place.tick !== tick.tick ? place.tick : undefined;
	}

	get isLive(): boolean {
		return this.recording.run.isLive && !this.recording.agent.ended;
	}

	get isMoving(): boolean {
		return this.timer !== undefined || (this.place.isFollowing && this.isLive);
	}

	/** The box that most needs to be seen. */
	get focus(): Box {
		const { tick, tree, reveal } = this;
		if (reveal && reveal.tick === tick?.tick) return reveal.box;
		if (tick?.errors.length) return tree.boxOf(tick.errors[0].node);
		const oldestLeaf = least(leavesAt(this.recording.ticks, this.index, tree), ({ since }) => since ?? Infinity);
		return this.selected ?? this.stalled ?? oldestLeaf?.box ?? tree.root;
	}

	stopPlaying(): void {
		window.clearTimeout(this.timer);
		this.timer = undefined;
	}

	/** Takes a tick's number. Also ends playing and following. */
	seek(number: number): void {
		this.stopPlaying();
		this.moveTo(this.recording.indexAt(number));
		this.changed();
	}

	seekEnd(): void {
		this.seek(this.recording.ticks[this.recording.lastRealIndex]?.tick ?? 0);
	}

	step(direction: Direction): void {
		this.seek((this.recording.ticks[this.index + direction] ?? this.tick)?.tick ?? 0);
	}

	stepToError(direction: Direction): void {
		this.stepAmong(this.errorTicks(), direction);
	}

	/** To an error, or a change of the running nodes. */
	stepToChange(direction: Direction): void {
		const marks = [...changesOf(this.recording.ticks, this.tree), ...this.errorTicks()].sort((a, b) => a - b);
		this.stepAmong([0, ...marks, Infinity], direction);
	}

	/** To the start of a run of the selected node. */
	stepToRun(direction: Direction): void {
		const { selected } = this;
		if (!selected) return;
		this.stepAmong(
			runsOf(this.recording.ticks, selected).map(({ first }) => first),
			direction,
		);
		this.show(selected);
	}

	select(box: Box | undefined): void {
		this.place.selected = box?.id;
		this.changed();
	}

	/** Selects it, and brings it into view. */
	show(box: Box): void {
		this.reveal = { box, tick: this.tick?.tick ?? 0 };
		this.select(box);
	}

	togglePlaying(): void {
		if (this.isMoving) return this.seek(this.tick?.tick ?? 0);
		const isAtEnd = this.index >= this.recording.lastRealIndex;
		this.playFrom(isAtEnd && !this.isLive ? 0 : this.index);
	}

	toggleFollowing(): void {
		if (this.place.isFollowing || !this.isLive) return this.seek(this.tick?.tick ?? 0);
		this.stopPlaying();
		this.place.isFollowing = true;
		this.changed();
	}

	private errorTicks(): Array<number> {
		return incidentsOf(this.recording.ticks).withErrors.map(({ tick }) => tick);
	}

	private stepAmong(numbers: ReadonlyArray<number>, direction: Direction): void {
		const now = this.tick?.tick ?? 0;
		this.seek((direction === 1 ? numbers.find((tick) => tick > now) : numbers.findLast((tick) => tick < now)) ?? now);
	}

	private moveTo(index: number): void {
		const tick = this.recording.ticks.at(index);
		this.place.isFollowing = false;
		this.place.tick = tick?.tick ?? 0;
		if (tick?.errors.length) this.reveal = { box: this.tree.boxOf(tick.errors[0].node), tick: tick.tick };
	}

	private playFrom(index: number): void {
		this.stopPlaying();
		this.moveTo(index);
		const [now, next] = this.recording.ticks.slice(index, index + 2);
		if (next) {
			const delay = Math.min(Math.max((next.time - now.time) * 1000, SHORTEST_STEP), LONGEST_STEP);
			this.timer = window.setTimeout(() => this.playFrom(this.recording.indexAt(next.tick)), delay);
		} else this.place.isFollowing = this.isLive;
		this.changed();
	}
}
