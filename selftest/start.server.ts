import { RunService } from "@rbxts/services";
import runSelfTest from "./run";

// Let the engine finish starting, so that the first frames are not long ones.
task.wait(1);
const { failed } = runSelfTest(RunService.IsStudio() ? "studio" : "headless");
if (failed > 0) error("Canopy's self-test failed. Please report the lines above.", 0);
