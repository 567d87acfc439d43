// Path requests. Every NPC's go through one queue, first come first served, so a crowd cannot swamp the engine.
import { onOwnThread } from "../core/own-thread";

const REQUESTS_PER_FRAME = 4;

export interface ComputedPath {
	readonly path: Path;
	readonly waypoints: ReadonlyArray<PathWaypoint>;
	/** The point that was asked for. */
	readonly goal: Vector3;
}

export interface Request {
	readonly path: Path;
	/** Returns the start and the goal. It is called when the request's turn comes. */
	readonly findEnds: () => [Vector3, Vector3];
	/** Nil until the request has been computed, and false if there is no path. */
	answer?: ComputedPath | false;
	isDropped?: boolean;
}

const queue = new Map<number, Request>();
let first = 1;
let last = 0;
let isServing = false;

/**
 * Computes one path. Its thread is never cancelled, since closing a thread inside ComputeAsync is not known to be safe.
 */
function compute(request: Request): void {
	const { path } = request;
	const [ok, computed] = pcall(() => {
		const [start, goal] = request.findEnds();
		path.ComputeAsync(start, goal);
		return path.Status === Enum.PathStatus.Success && { path, waypoints: path.GetWaypoints(), goal };
	});
	request.answer = ok && computed && !computed.waypoints.isEmpty() && computed;
	if (request.isDropped || !request.answer) path.Destroy();
}

function serve(): void {
	while (first <= last) {
		for (let sent = 0; sent < REQUESTS_PER_FRAME && first <= last; first++) {
			const request = queue.get(first)!;
			queue.delete(first);
			if (request.isDropped) continue;
			sent += 1;
			task.spawn(compute, request);
		}
		task.wait();
	}
	isServing = false;
}

export function requestPath(parameters: AgentParameters | undefined, findEnds: Request["findEnds"]): Request {
	const request = { path: game.GetService("PathfindingService").CreatePath(parameters), findEnds };
	queue.set(++last, request);
	if (!isServing) onOwnThread(() => task.defer(serve));
	isServing = true;
	return request;
}

export function dropRequest(request: Request): void {
	request.isDropped = true;
	if (request.answer) request.path.Destroy();
}
