import bt from "@rbxts/canopy";
import { RunService } from "@rbxts/services";
import { hireGuards } from "./guards";
import { buildYard } from "./yard";

buildYard();
hireGuards();
if (RunService.IsStudio()) bt.showAll();
