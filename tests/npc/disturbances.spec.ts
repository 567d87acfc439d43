import { DISTURBANCE_CHECKS } from "../../selftest/disturbances";
import { playChecks } from "../support/world";

export = () => playChecks(it, DISTURBANCE_CHECKS);
