// Casts that hit the scenery, and pass through characters. All NPCs share one filter, which learns each character when
// a cast first meets it. So a cast through a crowd is usually one call of the engine.
import { flatten, raise } from "./vectors";

/** The filter starts afresh this often, so that it lets go of characters that have been destroyed. */
const FILTER_SECONDS = 5;
/** A user's RaycastParams is copied again this often, since the game may change it. */
const COPY_SECONDS = 1;
/** A cast that has met this many characters that were new to the filter is taken as clear. */
const MAX_CASTS = 256;
const PARAMS_FIELDS = [
	"FilterType",
	"FilterDescendantsInstances",
	"ExcludeInstances",
	"IncludeInstances",
	"IgnoreWater",
	"CollisionGroup",
	"RespectCanCollide",
] as const;

/** The Models and parts with no Humanoid that Canopy has moved, with their bodies. They count as characters too. */
const movedBodies = setmetatable(new Map<Instance, object>(), { __mode: "v" });

export class SceneryFilter {
	readonly workspace = game.GetService("Workspace");
	params!: RaycastParams;
	private readonly ignored = new Set<Instance>();
	/** The character that each part is in, or false for scenery. */
	private readonly characters = new Map<Instance, Instance | false>();
	private madeAt = -math.huge;

	/** `given` is a user's own rule for what is hit. By default that is every part that collides. */
	constructor(private readonly given: RaycastParams | undefined) {}

	renewIfOld(): SceneryFilter {
		const { given } = this;
		if (math.abs(os.clock() - this.madeAt) < (given ? COPY_SECONDS : FILTER_SECONDS)) return this;
		this.madeAt = os.clock();
		this.params = new RaycastParams();
		this.params.RespectCanCollide = true;
		this.params.IgnoreWater = true;
		if (given) for (const field of PARAMS_FIELDS) this.params[field] = given[field] as never;
		this.ignored.clear();
		this.characters.clear();
		return this;
	}

	characterOf(part: Instance): Instance | false {
		let character = this.characters.get(part);
		if (character !== undefined) return character;
		let holder: Instance | undefined = movedBodies.has(part) ? part : part.Parent;
		while (holder && holder !== this.workspace && !isCharacter(holder)) holder = holder.Parent;
		character = holder !== undefined && holder !== this.workspace && holder;
		this.characters.set(part, character);
		return character;
	}

	/** If the hit is on a character, has later casts ignore that one, and returns true. */
	skips(hit: RaycastResult | undefined): boolean {
		const character = hit && this.characterOf(hit.Instance);
		if (!character) return false;
		if (this.params.FilterType === Enum.RaycastFilterType.Include) {
			this.params.ExcludeInstances = [...(this.params.ExcludeInstances ?? []), character, hit.Instance];
			return true;
		}
		// A part that is hit although its character is ignored has left that character, as a dropped tool does.
		this.params.AddToFilter(this.ignored.has(character) ? hit.Instance : character);
		this.ignored.add(character);
		return true;
	}
}

function isCharacter(instance: Instance): boolean {
	return movedBodies.has(instance) || instance.FindFirstChildOfClass("Humanoid")?.RootPart !== undefined;
}

/** Its values are weak, so a filter goes with the last body or sense that holds it. The default one's key is false. */
const filters = setmetatable(new Map<RaycastParams | false, SceneryFilter>(), { __mode: "v" });

export function currentFilter(given?: RaycastParams): SceneryFilter {
	const filter = filters.get(given ?? false) ?? new SceneryFilter(given);
	filters.set(given ?? false, filter);
	return filter.renewIfOld();
}

export function countAsCharacter(instance: Instance, body: object): void {
	if (movedBodies.has(instance)) return;
	movedBodies.set(instance, body);
	currentFilter().params.AddToFilter(instance);
}

function castPastCharacters(
	filter: SceneryFilter,
	cast: (params: RaycastParams) => RaycastResult | undefined,
): RaycastResult | undefined {
	for (const _cast of $range(1, MAX_CASTS)) {
		const hit = cast(filter.params);
		if (!filter.skips(hit)) return hit;
	}
}

export function castRay(origin: Vector3, direction: Vector3, filter = currentFilter()): RaycastResult | undefined {
	return castPastCharacters(filter, (params) => filter.workspace.Raycast(origin, direction, params));
}

/** Sweeps an upright, flat panel that faces the way that it goes. */
export function castPanel(
	centre: Vector3,
	width: number,
	height: number,
	direction: Vector3,
): RaycastResult | undefined {
	const [filter, frame] = [currentFilter(), CFrame.lookAt(centre, centre.add(flatten(direction)))];
	return castPastCharacters(filter, (params) =>
		filter.workspace.Blockcast(frame, new Vector3(width, height, 0.1), direction, params),
	);
}

/** Returns the first floor from `above` studs over the point to `below` studs under it. */
export function findFloor(point: Vector3, above: number, below: number): Vector3 | undefined {
	return castRay(raise(point, above), new Vector3(0, -above - below, 0))?.Position;
}

/** Returns a character that `own` would bump into in that sphere, with a part at a position that `counts`. */
export function findCharacterAt(
	centre: Vector3,
	radius: number,
	own: { readonly instance: Instance; collisionGroup(): string },
	counts?: (position: Vector3) => boolean,
): Instance | undefined {
	const filter = currentFilter();
	const params = new OverlapParams();
	[params.RespectCanCollide, params.CollisionGroup] = [true, own.collisionGroup()];
	params.AddToFilter(own.instance);
	for (const part of filter.workspace.GetPartBoundsInRadius(centre, radius, params)) {
		const character = filter.characterOf(part);
		if (character && counts?.(part.Position) !== false) return character;
	}
}

export function isPartOf(part: Instance, whole: Instance | undefined): boolean {
	return whole !== undefined && (part === whole || part.IsDescendantOf(whole));
}
