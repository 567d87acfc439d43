import { TERRAIN_CHECKS } from "../../selftest/terrain";
import { playChecks } from "../support/world";

export = () => playChecks(it, TERRAIN_CHECKS);
