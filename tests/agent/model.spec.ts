import bt, { Node } from "@rbxts/canopy";
import { createFloor, createRig, studsBetween, watch } from "../../selftest/world";
import { between, contains, same, throws } from "../support/assert";
import { host } from "../support/host";
import { createLog, succeed } from "../support/script";

export = () => {
	it("names the context, which is destroyed with it", () => {
		const log = createLog();
		const model = new Instance("Model");
		model.Name = "Ogre";
		const agent = { id: 7 };
		const context = bt.run(log.work("a"), {}, agent, 0, { model });
		host.frame(0.1);
		contains(bt.explain(context), "Ogre: running");
		model.Destroy();
		same([log.take(), context.isDestroyed(), context.agent === agent], ["a a!", true, true]);
	});

	it("is the body that bt.npc moves, while callbacks get the agent", () => {
		createFloor();
		const { model, root } = createRig();
		const goal = new Vector3(20, 3, 0);
		const agent = { goal, hasArrived: false };
		const npc = bt.typed<object, typeof agent>();
		const tree = npc.sequence([
			npc.npc.walkTo((_board, own) => own.goal),
			npc.check(npc.npc.isWithin(goal, 5)),
			npc.call((_board, own) => (own.hasArrived = true)),
		]);
		const context = npc.run(npc.npc.whileAlive(tree), {}, agent, 10, { model });
		watch(4, () => agent.hasArrived);
		context.destroy();
		same(agent.hasArrived, true);
		between(studsBetween(root.Position, goal), 0, 5);
	});

	it("tells apart contexts that have one board and no agent", () => {
		const board = {};
		const isNear = bt.check(bt.npc.isWithin(Vector3.zero, 10)) as Node;
		const [near, far] = [0, 50].map((x) => bt.bind(isNear, board, undefined, { model: createRig(x).model }));
		same([near.tick(), far.tick(), near.tick()], ["success", "failure", "success"]);
	});

	it("is not taken for another context of the same agent, also inside that one's tick", () => {
		const [owner, pet] = [createRig(0).model, createRig(50).model];
		const isNear = bt.check(bt.npc.isWithin(Vector3.zero, 10));
		const ofPet = bt.bind(isNear, {}, owner, { model: pet });
		const tickPet = bt.check(() => ofPet.tick() === "failure");
		for (const options of [undefined, { model: owner }]) {
			same(bt.bind(bt.sequence([tickPet, isNear]), {}, owner, options).tick(), "success");
		}
	});

	it("must be an Instance", () => {
		throws(() => bt.bind(succeed, {}, {}, { model: {} as Instance }), "model must be an Instance, got a table");
	});
};
