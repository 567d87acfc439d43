// Assumptions that only Studio can settle: about Scripts that end, Actors, the profiler, the log and HTTP.
import bt from "@rbxts/canopy";
import { HttpService, LogService, PathfindingService, ReplicatedStorage, ServerScriptService } from "@rbxts/services";
import { Check, IN_STUDIO } from "./check";
import { createFloor } from "./world";

/** Starts one of the Scripts in selftest/helpers, with a copy of Canopy that nothing has used yet. */
function startHelper(name: string, holder: Instance): Script {
	ReplicatedStorage.FindFirstChild("Canopy")!.Clone().Parent = holder;
	const helper = ReplicatedStorage.FindFirstChild("Helpers")!.FindFirstChild(name)!.Clone() as Script;
	helper.Parent = holder;
	holder.Parent = ServerScriptService;
	return helper;
}

/** Whether the count that the helper keeps in that attribute goes on rising after the helper is destroyed. */
function outlivesItsScript(attribute: string): boolean {
	const holder = new Instance("Folder");
	const helper = startHelper("starter", holder);
	const read = (): number => (holder.GetAttribute(attribute) as number | undefined) ?? 0;
	task.wait(0.5);
	assert(read() > 0, "the helper did not start");
	helper.Destroy();
	task.wait(0.2);
	const before = read();
	task.wait(0.5);
	const goesOn = read() > before;
	holder.SetAttribute("IsOver", true);
	task.wait(0.1);
	holder.Destroy();
	return goesOn;
}

/** Fails if an error reaches the output meanwhile. */
function expectSilence(deed: () => void): void {
	const errors = new Array<string>();
	const connection = LogService.MessageOut.Connect((text, kind) => {
		if (kind === Enum.MessageType.MessageError) errors.push(text);
	});
	deed();
	task.wait(1);
	connection.Disconnect();
	assert(errors.isEmpty(), errors.join("; "));
}

function inParallel(attribute: string): void {
	const actor = new Instance("Actor");
	expectSilence(() => startHelper("parallel", actor));
	const isConfirmed = actor.GetAttribute(attribute) === true;
	actor.Destroy();
	assert(isConfirmed);
}

export const SCRIPT_CHECKS: ReadonlyArray<Check> = [
	{
		name: "ticks go on after the script that started the first NPC is destroyed",
		venues: IN_STUDIO,
		run: () => assert(outlivesItsScript("Ticks")),
	},
	{
		name: "so does a task that is running",
		venues: IN_STUDIO,
		run: () => assert(outlivesItsScript("TaskFrames")),
	},
	{
		name: "cancelling a task inside ComputeAsync logs no error",
		venues: IN_STUDIO,
		run: () => {
			createFloor();
			const compute = (): void => PathfindingService.CreatePath().ComputeAsync(Vector3.zero, new Vector3(400, 0, 400));
			expectSilence(() => {
				const context = bt.bind(bt.task(compute), {});
				context.tick();
				context.stop();
			});
		},
	},
	{
		name: "the profiler's label survives a callback that yields",
		venues: IN_STUDIO,
		run: () => {
			const options = { name: "The self-test's deliberate yield" };
			const context = bt.run(
				bt.call(() => task.wait()),
				{},
				undefined,
				0,
				options,
			);
			expectSilence(() => task.wait(0.2));
			assert(context.dt > 0);
		},
	},
	{ name: "in parallel, a halt can cancel a task", venues: IN_STUDIO, run: () => inParallel("CancelledTask") },
	{
		name: "in parallel, a step can read Connected, and Disconnect from an agent that is gone",
		venues: IN_STUDIO,
		run: () => inParallel("EndedWithAgent"),
	},
	{
		name: "a game script can reach the viewer on 127.0.0.1",
		venues: IN_STUDIO,
		run: () => {
			const [ok, response] = pcall(() => HttpService.RequestAsync({ Url: "http://127.0.0.1:7717/" }));
			if (!ok && tostring(response).find("ConnectFail")[0] !== undefined)
				return { skipped: "run npx canopy view first" };
			assert(ok && response.Success, tostring(response));
		},
	},
];
