// The queue that every NPC's path requests go through, so that a crowd cannot swamp the engine.
import { onOwnThread } from "../../core/own-thread";
import { findPath } from "./find-path";
import type { PathAnswer, PathQuery } from "./path-query";
import { shareRoute } from "./shared-paths";

const enum Lane {
	/** A walker that is standing, and is alone in wanting a path to its goal. */
	Alone,
	/** A walker that is standing. Another is ahead of it for the same goal, whose path it may be able to share. */
	Crowd,
	/** A walker that has somewhere to go meanwhile, or that has given up and only checks. */
	Later,
}

/** The lane that is served first at each of a frame's four turns. A turn whose lane is empty goes to the most urgent. */
const TURNS = [Lane.Alone, Lane.Crowd, Lane.Alone, Lane.Later];
/** An engine that has fallen behind is given no more than this many paths at once. */
const MAX_COMPUTING = 32;

export interface PathRequest {
	// The walker keeps these two up to date until the request is sent.
	query: PathQuery;
	/** What `keyOf` gives for the profile and the goal. */
	key: string;
	sentAt?: number;
	/** Nil until the request has been served. It is false if that threw. */
	answer?: PathAnswer | false;
	answeredAt?: number;
	/** What `CreatePath` threw. */
	problem?: string;
	/** Absent while nobody is waiting for the answer. The request then keeps its place, but is not served. */
	onAnswer?: () => void;
	lane?: Lane;
	hasMissedTurn?: boolean;
}

const lanes = [Lane.Alone, Lane.Crowd, Lane.Later].map(() => ({
	requests: new Map<number, PathRequest>(),
	first: 1,
	last: 0,
}));
/** For each key, the latest request of a walker that is standing. */
const latestByKey = new Map<string, PathRequest>();
let computing = 0;
let isServing = false;

/** Its thread is never cancelled, since closing a thread inside ComputeAsync is not known to be safe. */
function compute(request: PathRequest): void {
	computing += 1;
	const [ok, answer] = pcall(findPath, request.query);
	computing -= 1;
	if (!ok) request.problem = tostring(answer);
	else if (answer.isWhole) shareRoute(request.key, answer.route);
	[request.answer, request.answeredAt] = [ok && answer, time()];
	request.onAnswer?.();
}

function takeFrom(index: Lane): PathRequest | undefined {
	const lane = lanes[index];
	while (lane.first <= lane.last) {
		const request = lane.requests.get(lane.first)!;
		lane.requests.delete(lane.first++);
		// A request that has moved to a more urgent lane is still in its old one too.
		if (request.lane !== index) continue;
		if (latestByKey.get(request.key) === request) latestByKey.delete(request.key);
		request.lane = undefined;
		if (request.onAnswer) return request;
		request.hasMissedTurn = true;
	}
}

function serve(): void {
	while (lanes.some(({ first, last }) => first <= last)) {
		for (const lane of TURNS) {
			if (computing >= MAX_COMPUTING) break;
			const request = takeFrom(lane) ?? takeFrom(Lane.Alone) ?? takeFrom(Lane.Crowd) ?? takeFrom(Lane.Later);
			if (!request) break;
			request.sentAt = time();
			task.spawn(compute, request);
		}
		task.wait();
	}
	latestByKey.clear();
	isServing = false;
}

/** Queues the request, or moves it up if it has become urgent. One whose turn came during a halt goes to the first lane. */
export function submit(request: PathRequest, isUrgent: boolean, onAnswer: () => void): void {
	request.onAnswer = onAnswer;
	if (request.sentAt !== undefined || (request.lane !== undefined && (request.lane !== Lane.Later || !isUrgent)))
		return;
	const isAlone = request.hasMissedTurn || !latestByKey.get(request.key)?.onAnswer;
	request.lane = !isUrgent ? Lane.Later : isAlone ? Lane.Alone : Lane.Crowd;
	if (isUrgent) latestByKey.set(request.key, request);
	const lane = lanes[request.lane];
	lane.requests.set(++lane.last, request);
	if (!isServing) onOwnThread(() => task.defer(serve));
	isServing = true;
}
