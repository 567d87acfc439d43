import { createFloor } from "../../selftest/world";
import { host } from "./host";

/** For a `beforeEach` under one of `SIGNAL_MODES`: a floor that NPCs can walk on. */
export function setUpWorld(deferred: boolean) {
	host.deferSignals(deferred);
	createFloor();
}
