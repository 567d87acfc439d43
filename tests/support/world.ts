import { Workspace } from "@rbxts/services";
import type { Check } from "../../selftest/check";
import { createBox, createFloor, Rig } from "../../selftest/world";
import { host, SIGNAL_MODES } from "./host";

/** What is built this far along Z is clear of the floor, and so over a drop. */
export const FAR_Z = 2000;

/** It is 2 studs by 4. */
export function createSeat(x: number, z: number, y = 0.5) {
	const seat = new Instance("Seat");
	[seat.Anchored, seat.Size, seat.Position, seat.Parent] = [
		true,
		new Vector3(2, 1, 4),
		new Vector3(x, y, z),
		Workspace,
	];
	return seat;
}

export function standOn(rig: Rig, height: number) {
	rig.model.PivotTo(rig.model.GetPivot().add(new Vector3(0, height, 0)));
	return rig;
}

/** A deck that is 60 studs long, and that physics moves. Its mast is 20 studs from its middle. */
export function launchShip({ X, Y, Z }: Vector3, width: number, velocity: Vector3) {
	const [deck, mast] = [createBox(X, Y, Z, 60, 2, width), createBox(X + 20, Y + 2, Z, 1, 2, 1)];
	const weld = new Instance("WeldConstraint");
	[weld.Part0, weld.Part1, weld.Parent] = [deck, mast, deck];
	const drive = new Instance("LinearVelocity");
	[drive.Attachment0, drive.MaxForce] = [new Instance("Attachment", deck), math.huge];
	[drive.VectorVelocity, drive.Parent, deck.Anchored, mast.Anchored] = [velocity, deck, false, false];
	return { deck, mast };
}

/** For a `beforeEach` under one of `SIGNAL_MODES`: a floor that NPCs can walk on. */
export function setUpWorld(deferred: boolean) {
	host.deferSignals(deferred);
	createFloor();
}

/** Declares the self-test's checks as tests, under each signal mode. TestEZ gives `it` to a spec's own script alone. */
export function playChecks(it: (name: string, body: () => void) => void, checks: ReadonlyArray<Check>) {
	for (const [mode, deferred] of SIGNAL_MODES) {
		for (const { name, run } of checks) {
			it(`${name} (${mode} signals)`, () => {
				host.deferSignals(deferred);
				run();
			});
		}
	}
}

/** The Instance operations that the library makes while `body` runs. */
export function countOperations(body: () => void) {
	const rows = host.countOperations(body).filter((row) => row.script.find("canopy/out", 1, true)[0] !== undefined);
	return rows.reduce((sum, { count }) => sum + count, 0);
}
