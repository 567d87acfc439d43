// Gives a Humanoid its orders for one node, and leaves it standing at its old speed when that node ends.
import type { Rig } from "./rig";

/**
 * An order is repeated this often, since a MoveTo gives up after 8 s, and ends when the rig is turned or teleported.
 */
const REPEAT_SECONDS = 0.25;

/** This node's latest MoveTo, and the Humanoid's MoveDirection after it. */
interface Order {
	readonly point: Vector3;
	readonly givenAt: number;
	direction: Vector3;
	/** The value of `time()` when `direction` was read. That value is the same all through a frame. */
	frame: number;
}

export class HumanoidMover {
	private order?: Order;
	readonly speedBefore: number;
	/** The WalkSpeed that this node set, read back from the Humanoid, which rounds it. */
	private readonly ownSpeed?: number;

	constructor(
		private readonly rig: Rig,
		speed: number | undefined,
	) {
		const { model, humanoid, root } = rig;
		// The server keeps the rig's physics. Otherwise a player who comes near is given them, and the rig stutters.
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

	/**
	 * Notes the MoveDirection, so that `standStill` can tell if other code has changed it. Called on every frame of a
	 * walk.
	 */
	observe(): void {
		if (!this.order) return;
		this.order.direction = this.rig.humanoid.MoveDirection;
		this.order.frame = time();
	}

	/**
	 * Stops the walk. Under a select the new branch acts first: if it has already called `MoveTo` or `Move`, this does
	 * not cancel that.
	 */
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
