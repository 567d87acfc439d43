// One look of one sense: whether it perceives a given body, and which of the candidates it would rather have.
import type { Body, Location } from "../body/body";
import { eyesOf, findWall } from "../goal";
import type { SceneryFilter } from "../scenery";
import type { Candidate, Candidates } from "./candidate";
import type { Occluders } from "./occluders";

/** A look casts this many rays at most in search of a new target. */
const MAX_RAYS = 3;
/** A candidate that was found hidden is tried afresh once the offset to it has changed by this much. */
const MOVED_STUDS = 2;
/** All such findings are dropped after this many looks, so that none keeps a candidate that has gone. */
const FORGET_LOOKS = 120;
/** The search for the nearest begins within this distance, and doubles it until it finds one. */
const FIRST_STUDS = 16;
/** A hidden crowd is split into shares of about this size, but into no more than can be gone through in a second or two. */
const [SAMPLE_SIZE, MAX_SHARES] = [50, 6];

/** A sense's options, with the values of one NPC. */
export interface View {
	readonly range: number;
	readonly angle: number;
	/** Nil if walls hide nothing. */
	readonly sight: SceneryFilter | undefined;
	readonly accepts: ((body: Body) => boolean) | undefined;
	readonly score: ((body: Body, studs: number) => number) | undefined;
}

/** What one sense keeps from look to look. */
export interface LookMemory {
	readonly occluders: Occluders;
	/** For each candidate that a ray has found hidden, the offset to it then. It is taken as hidden until that changes. */
	readonly hiddenAt: Map<Candidate, Vector3>;
	/** Counts the tries of candidates that seem hidden, so that each has its turn. */
	retries: number;
	looks: number;
}

interface Ranked {
	readonly candidate: Candidate;
	/** The lower, the better. */
	readonly rank: number;
}

function isBetter(a: Ranked, b: Ranked): boolean {
	return a.rank < b.rank;
}

export class Look {
	private readonly own: Location;
	private readonly origin: { readonly x: number; readonly y: number; readonly z: number };
	private readonly ahead: { readonly x: number; readonly z: number };
	private readonly leastCosine: number;
	private raysLeft = MAX_RAYS;

	constructor(
		body: Body,
		private readonly view: View,
		private readonly memory: LookMemory,
	) {
		const { Position, LookVector } = body.frame();
		const length = math.max(math.sqrt(LookVector.X ** 2 + LookVector.Z ** 2), 1e-6);
		this.own = { position: Position, drop: 0, body };
		this.origin = { x: Position.X, y: Position.Y, z: Position.Z };
		this.ahead = { x: LookVector.X / length, z: LookVector.Z / length };
		this.leastCosine = view.angle < 360 ? math.cos(math.rad(view.angle / 2)) : -math.huge;
		if (++memory.looks % FORGET_LOOKS === 0) memory.hiddenAt.clear();
		if (view.sight) memory.occluders.lookFrom(eyesOf(this.own));
	}

	studsTo({ position }: Location): number {
		return position.sub(this.own.position).Magnitude;
	}

	perceives(target: Location): boolean {
		return this.isInView(target) && !this.findWallBefore(target);
	}

	/** Returns the best candidate that it perceives, if that is nearer than `studs` and has more than `score`. */
	search(candidates: Candidates, current: Body | undefined, studs: number, score: number): Location | undefined {
		const limit = math.min(studs, this.view.range);
		const seemHidden = new Array<Ranked>();
		let [inner, outer] = [-1, this.view.score ? limit : math.min(FIRST_STUDS, limit)];
		while (inner < limit && this.raysLeft > 0) {
			const near = candidates.near(this.own.position, outer);
			if (candidates.isAll(near)) outer = limit;
			for (const ranked of this.rank(near, current, inner, outer, score, seemHidden)) {
				if (this.raysLeft === 0) break;
				// A ray of this very look may have found the wall that hides it.
				const isHidden = this.seemsHidden(ranked.candidate);
				if (isHidden) seemHidden.push(ranked);
				const found = isHidden ? undefined : this.test(ranked.candidate, false);
				if (found) return found;
			}
			[inner, outer] = [outer, math.min(2 * outer, limit)];
		}
		return this.retry(seemHidden);
	}

	/** Returns the candidates between two distances that are worth a ray, best first. Those behind a known wall are set aside. */
	private rank(
		near: ReadonlyArray<Candidate>,
		current: Body | undefined,
		inner: number,
		outer: number,
		leastScore: number,
		seemHidden: Array<Ranked>,
	): Array<Ranked> {
		const { origin, own, view } = this;
		const ranked = new Array<Ranked>();
		const now = os.clock();
		// Where walls hide a crowd, each look goes through a share of it.
		const isSampled = !view.score && !this.memory.occluders.isEmpty();
		const stride = isSampled ? math.clamp(math.ceil(near.size() / SAMPLE_SIZE), 1, MAX_SHARES) : 1;
		for (const index of $range(this.memory.looks % stride, near.size() - 1, stride)) {
			const candidate = near[index];
			const [x, y, z, { body }] = [candidate.x - origin.x, candidate.y - origin.y, candidate.z - origin.z, candidate];
			const studs = math.sqrt(x * x + y * y + z * z);
			if (!(studs > inner && studs <= outer) || body === own.body || body === current) continue;
			if (!candidate.isPresent(now) || !this.isInCone(x, z)) continue;
			if (view.score && view.accepts?.(body!) === false) continue;
			const rank = view.score ? -view.score(body!, studs) : studs;
			if (!view.score || -rank > leastScore)
				(this.seemsHidden(candidate) ? seemHidden : ranked).push({ candidate, rank });
		}
		return ranked.sort(isBetter);
	}

	/** A known wall may have moved, or be smaller than it seemed. The best of those behind one is tried, and the others in turn. */
	private retry(seemHidden: Array<Ranked>): Location | undefined {
		let isFirst = true;
		while (this.raysLeft > 0 && !seemHidden.isEmpty()) {
			let index = isFirst ? 0 : this.memory.retries++ % seemHidden.size();
			if (isFirst) seemHidden.forEach((ranked, place) => (index = isBetter(ranked, seemHidden[index]) ? place : index));
			const before = this.raysLeft;
			const found = this.test(seemHidden.remove(index)!.candidate, true);
			isFirst &&= this.raysLeft === before;
			if (!found) continue;
			this.memory.occluders.clear();
			this.memory.hiddenAt.clear();
			return found;
		}
	}

	/** Asks the engine about a candidate, whose reading may be old. The test that is likelier to fail comes first. */
	private test(candidate: Candidate, seemsHidden: boolean): Location | undefined {
		const body = candidate.body!;
		if (!this.view.score && this.view.accepts?.(body) === false) return undefined;
		if (!seemsHidden && !candidate.confirm()) return undefined;
		const target = { position: body.position(), drop: 0, body };
		if (!this.isInView(target)) return undefined;
		const wall = this.findWallBefore(target);
		if (!wall && (!seemsHidden || candidate.confirm())) return target;
		this.raysLeft -= 1;
		if (!wall || seemsHidden) return undefined;
		this.memory.occluders.add(wall);
		this.memory.hiddenAt.set(candidate, target.position.sub(this.own.position));
	}

	private seemsHidden(candidate: Candidate): boolean {
		const { origin, memory } = this;
		const [x, y, z] = [candidate.x - origin.x, candidate.y - origin.y, candidate.z - origin.z];
		const before = memory.hiddenAt.get(candidate);
		return (
			(before !== undefined &&
				math.abs(before.X - x) + math.abs(before.Y - y) + math.abs(before.Z - z) < MOVED_STUDS) ||
			memory.occluders.hide(x, y, z)
		);
	}

	private isInCone(x: number, z: number): boolean {
		return !(x * this.ahead.x + z * this.ahead.z < this.leastCosine * math.sqrt(x * x + z * z));
	}

	private isInView(target: Location): boolean {
		const { X, Z } = target.position;
		return this.studsTo(target) <= this.view.range && this.isInCone(X - this.origin.x, Z - this.origin.z);
	}

	private findWallBefore(target: Location): RaycastResult | undefined {
		const { own, view } = this;
		return view.sight && findWall(eyesOf(own), eyesOf(target), own.body, target.body, view.sight);
	}
}
