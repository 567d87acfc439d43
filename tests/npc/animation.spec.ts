import { ANIMATION_CHECKS } from "../../selftest/animation";
import { playChecks } from "../support/world";

export = () => playChecks(it, ANIMATION_CHECKS);
