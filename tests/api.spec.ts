// What the compiler cannot see of the API: that the tables which are put together at run time are whole.
import bt, { Context } from "@rbxts/canopy";
import { succeed } from "./support/script";

const CONTEXT_MEMBERS: Record<keyof Context, keyof CheckableTypes> = {
	board: "table",
	agent: "table",
	dt: "number",
	tick: "function",
	start: "function",
	setRate: "function",
	getRate: "function",
	setTree: "function",
	stop: "function",
	destroy: "function",
	isDestroyed: "function",
	isRunning: "function",
	pause: "function",
	resume: "function",
	isPaused: "function",
	trace: "function",
};

export = () => {
	it("gives a context every member that its type has", () => {
		const context = bt.bind(succeed, {}, {}) as unknown as Record<string, unknown>;
		for (const [name, kind] of pairs(CONTEXT_MEMBERS)) assert(typeIs(context[name], kind), `${name} is no ${kind}`);
	});

	it("passes on every argument, whatever nils are around it", () => {
		const context = (bt.run as Callback)(succeed, undefined, undefined, 10, undefined) as Context;
		expect(context.getRate()).to.equal(10);
		context.destroy();
	});

	it("returns itself from typed", () => expect(bt.typed()).to.equal(bt as unknown as bt.TypedApi<unknown>));
};
