import bt from "@rbxts/canopy";
import { Workspace } from "@rbxts/services";
import { OVERLAY_CHECKS } from "../../selftest/overlay";
import { createBox, createFloor, createRig, createWall, watch } from "../../selftest/world";
import { between, contains, same, throws } from "../support/assert";
import { headless, host } from "../support/host";
import { forever } from "../support/script";
import { countOperations } from "../support/world";

const { npc } = bt;

function drawnIn(holder: Instance) {
	const drawn = holder.FindFirstChild("CanopyOverlay", true)?.GetDescendants() ?? [];
	const lines = drawn.filter((child): child is LineHandleAdornment => child.IsA("LineHandleAdornment"));
	const ends = (adornee: Instance | undefined) =>
		lines
			.filter(({ Adornee }) => Adornee === adornee)
			.map(({ CFrame, Length }) => CFrame.Position.add(CFrame.LookVector.mul(Length)));
	return { labels: drawn.mapFiltered((child) => (child.IsA("TextLabel") ? child.Text : undefined)), ends, drawn };
}

export = () => {
	beforeEach(() => {
		createFloor();
		host.setStudio(true);
	});
	afterEach(() => host.setStudio(false));

	for (const { name, run } of OVERLAY_CHECKS) it(name, () => same(run(), undefined));

	it("does not call the context's clock option", () => {
		let reads = 0;
		const context = bt.bind(bt.wait(99), {}, createRig(0, 0, "Guard").model, { clock: () => ++reads });
		context.tick();
		const [before, remove] = [reads, bt.show(context)];
		task.wait(0.5);
		const { labels } = drawnIn(Workspace);
		remove();
		same([labels, reads], [["Guard\nwait"], before]);
	});

	it("shows the branch that is running, the view, the target, and a walk that has failed", () => {
		createWall(40, 0, 10, 10, 20);
		const [guard, thief] = [createRig(0, 0, "Guard"), createRig()];
		thief.model.PivotTo(new CFrame(40, 23, 0));
		const look = npc.sense("target", { range: 70, angle: 360, sight: false, among: () => [thief.model] });
		const tree = bt.priority([npc.walkTo("target").tag("<b>chase</b>"), bt.wait(99).tag("rest")]).serve(look);
		const context = bt.run(tree, {}, guard.model, 10);
		const remove = bt.show(context);
		task.wait(4);
		const { labels, ends, drawn } = drawnIn(Workspace);
		same(labels, ["Guard\n<b>chase</b> > walkTo target: no path\nrest > wait"]);
		same(
			drawn.some((child) => child.IsA("BasePart") || (child.IsA("TextLabel") && child.RichText)),
			false,
		);
		same(new Set(ends(guard.root).map(({ Magnitude }) => math.round(Magnitude))), new Set([70]));
		same(
			ends(Workspace.FindFirstChild("Terrain"))
				.filter((point) => point.sub(thief.root.Position).Magnitude < 0.01)
				.size(),
			2,
		);
		context.pause();
		task.wait(0.2);
		contains(drawnIn(Workspace).labels[0], "Guard (paused)");
		remove();
		remove();
		same(Workspace.FindFirstChild("CanopyOverlay"), undefined);
	});

	it("follows contexts as they start and end, and asks nothing of the engine once it is removed", () => {
		const remove = bt.showAll();
		const [rig, part] = [createRig(0, 0, "Rig").model, createBox(9, 1, 0, 2, 2, 2)];
		const contexts = [bt.run(forever, {}, rig), bt.run(forever, {}, {}, 0, { model: part }), bt.run(forever, {})];
		task.wait(0.2);
		same(drawnIn(Workspace).labels.size(), 2);
		rig.Destroy();
		task.wait(0.2);
		same(drawnIn(Workspace).labels.size(), 1);
		remove();
		for (const context of contexts) context.stop();
		same(
			countOperations(() => task.wait(1)),
			0,
		);
	});

	it("ends by itself with its context's Instance, also if that context was never started", () => {
		const { model } = createRig();
		const before = host.connections();
		bt.show(bt.bind(forever, {}, model));
		task.wait(0.2);
		model.Destroy();
		task.wait(0.2);
		same(host.connections(), before);
		same(Workspace.FindFirstChild("CanopyOverlay"), undefined);
	});

	it("draws for the named player alone outside Studio, through a respawn and until that one leaves", () => {
		host.setStudio(false);
		const [admin, other] = [headless.addPlayer(), headless.addPlayer()];
		bt.run(forever, {}, createRig(20, 0).model);
		bt.showAll()();
		contains(host.takeWarnings()[0], "bt.showAll", "player");
		bt.showAll({ player: admin });
		task.wait(0.2);
		same(
			[admin, other, Workspace].map((holder) => drawnIn(holder).labels.size()),
			[1, 0, 0],
		);
		const old = admin.FindFirstChild("CanopyOverlay", true)!;
		admin.LoadCharacterAsync();
		between(
			watch(1, () => !old.Parent && drawnIn(admin).labels.size() === 1),
			0,
			0.3,
		);
	});

	it("refuses what it cannot draw for", () => {
		throws(() => bt.show(bt.bind(forever, {})), "bt.show", "nothing to draw over");
		throws(() => bt.showAll({ player: createRig().model as never }), "player must be a Player");
	});
};
