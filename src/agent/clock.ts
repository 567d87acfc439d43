// The time that a context's timers see. It stands still during a pause.
import type { ClockOption } from "../types";

/** A dt is capped at this. After an infinite one, every difference between two times would be NaN. */
const MAX_DT = 2 ** 24;

interface OwnClock {
	readonly source: ClockOption | undefined;
	summedDt: number;
	timePaused: number;
	pausedAt: number | false;
}

/** A context with no `clock` option stores only a number: its time is os.clock less that many seconds of pauses. */
export type Clock = number | OwnClock;

export function createClock(source: ClockOption | undefined): Clock {
	return source === undefined ? 0 : { source, summedDt: 0, timePaused: 0, pausedAt: false };
}

function readSource({ source, summedDt }: OwnClock): number {
	if (source === "dt") return summedDt;
	const time = (source ?? os.clock)();
	if (!typeIs(time, "number") || time !== time) error(`the clock option returned ${time}; expected a number`, 0);
	return time;
}

export function readClock(clock: Clock): number {
	if (typeIs(clock, "number")) return os.clock() - clock;
	return (clock.pausedAt === false ? readSource(clock) : clock.pausedAt) - clock.timePaused;
}

/** Moves a "dt" clock on by a tick's dt, and returns the clock's time. */
export function advanceClock(clock: Clock, dt: number): number {
	if (!typeIs(clock, "number")) clock.summedDt += math.min(dt, MAX_DT);
	return readClock(clock);
}

export function pauseClock(clock: Clock): Clock {
	const own = typeIs(clock, "number") ? { source: undefined, summedDt: 0, timePaused: clock, pausedAt: 0 } : clock;
	own.pausedAt = readSource(own);
	return own;
}

export function resumeClock(clock: Clock): Clock {
	if (typeIs(clock, "number") || clock.pausedAt === false) return clock;
	clock.timePaused += readSource(clock) - clock.pausedAt;
	clock.pausedAt = false;
	return clock.source === undefined ? clock.timePaused : clock;
}
