// What `npm run demo` runs: the example place's guards, and a player who keeps them busy.
import bt, { Context } from "@rbxts/canopy";
import { Players, RunService } from "@rbxts/services";
import { hireGuards } from "../place/src/guards";
import { buildYard } from "../place/src/yard";
import { stun } from "./stun";

function report(who: string, event: string): void {
	print("%5.1fs  %-8s  %s".format(os.clock(), who, event));
}

function narrate(seconds: number, event: string): void {
	task.wait(seconds - os.clock());
	report("Intruder", event);
}

function humanoidOf(model: Model): Humanoid {
	return model.FindFirstChildOfClass("Humanoid")!;
}

/** Reports each change of the branch that is running. */
function follow(guard: Context<unknown, Model>): void {
	let last: string | undefined;
	RunService.Heartbeat.Connect(() => {
		const branch = bt.snapshot(guard).find(({ tag, active }) => tag !== undefined && active)?.tag;
		const { X, Z } = guard.agent.GetPivot();
		if (branch !== undefined && branch !== last) report(guard.agent.Name, "%-6s  from %.0f, %.0f".format(branch, X, Z));
		last = branch ?? last;
	});
}

buildYard();
const [gate, tower, well] = hireGuards();
for (const guard of [gate, tower, well]) follow(guard);
const intruder = Players.GetPlayers()[0].Character!;

narrate(3, "walks in through the gateway");
const walk = bt.run(bt.npc.walkTo(new Vector3(12, 0, 25)).limit(1), {}, intruder, 0, { name: "Intruder" });
narrate(9, "kills Tower");
humanoidOf(tower.agent).Health = 0;
const explanation = bt.explain(gate);
narrate(10, "stuns Well for 3 s");
stun(well, 3);
narrate(11, "wounds Gate");
humanoidOf(gate.agent).Health = 20;
narrate(16, `vanishes, with ${humanoidOf(intruder).Health} health`);
walk.destroy();
intruder.PivotTo(new CFrame(90, 3, -90));
task.wait(4);
gate.stop();
print(`\nbt.explain, at 9 seconds:\n\n${explanation}\n`);
