// The use of a Humanoid by one node: from taking it over to leaving it standing, as it was found.
import type { Rig } from "./rig";

/** A MoveTo gives up after 8 s, and ends when the rig is turned or teleported. */
const REPEAT_SECONDS = 0.25;

/** How the Humanoid stood after this node's latest order. */
interface Order {
	readonly point: Vector3;
	readonly givenAt: number;
	direction: Vector3;
	/** By `time`, which is the same all through a frame. */
	frame: number;
}

export class HumanoidMover {
	private order?: Order;
	readonly speedBefore: number;
	/** As the Humanoid stores it, which is rounded. */
	private readonly ownSpeed?: number;

	constructor(
		private readonly rig: Rig,
		speed: number | undefined,
	) {
		const { model, humanoid, root } = rig;
		// Otherwise a player who comes near is given its physics, and it stutters.
		const isPlayers = game.GetService("Players").GetPlayerFromCharacter(model) !== undefined;
		if (!isPlayers && root.CanSetNetworkOwnership()[0]) root.SetNetworkOwner(undefined);
		this.speedBefore = humanoid.WalkSpeed;
		if (speed === undefined) return;
		humanoid.WalkSpeed = speed;
		this.ownSpeed = humanoid.WalkSpeed;
	}

	/** Called on every frame of a walk. */
	headFor(point: Vector3): void {
		const { humanoid } = this.rig;
		if (this.order?.point !== point || os.clock() - this.order.givenAt >= REPEAT_SECONDS) {
			humanoid.MoveTo(point);
			this.order = { point, givenAt: os.clock(), direction: Vector3.zero, frame: 0 };
		}
		this.observe();
	}

	/** Called on every frame in which its last order still stands. */
	observe(): void {
		if (!this.order) return;
		this.order.direction = this.rig.humanoid.MoveDirection;
		this.order.frame = time();
	}

	/** Under a select, the branch that took over has already acted, and its move must stand. */
	standStill(): void {
		const { order } = this;
		const { humanoid, root } = this.rig;
		this.order = undefined;
		if (!order || humanoid.WalkToPoint !== order.point) return;
		if (order.frame !== time() || order.direction === humanoid.MoveDirection) humanoid.MoveTo(root.Position);
	}

	release(): void {
		this.standStill();
		const { humanoid } = this.rig;
		if (humanoid.WalkSpeed === this.ownSpeed) humanoid.WalkSpeed = this.speedBefore;
	}
}
