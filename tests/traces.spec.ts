// Replays what Arbor 2.1.0 did in 300 random scenarios. The format is described in tests/fixtures/README.md.
import bt, { Node, Status } from "@rbxts/canopy";
import { HttpService } from "@rbxts/services";
import { same } from "./support/assert";
import { host, readFixture } from "./support/host";
import { createLog, letters, statuses } from "./support/script";

interface Shape {
	kind: string;
	id: number;
	children: Array<Shape>;
	child: Shape;
	polls: Array<Shape>;
	seconds: number;
	count?: number;
	status: "success" | "failure";
	name: string;
	succeed: number;
	fail?: number;
	weights?: Array<number>;
	signal: number;
	results: string;
	enter?: string;
	tick?: string;
	halt?: boolean;
}

function replay(line: string, note: string, traced: boolean) {
	const { tree, steps } = HttpService.JSONDecode(line) as { tree: Shape; steps: Array<[string, string]> };
	const log = createLog();
	const events = [new Instance("BindableEvent"), new Instance("BindableEvent")];

	const build = (shape: Shape): Node => {
		const logged = <T>(role: string, answer: () => T) => {
			return () => {
				log.add(`${role}${shape.id}`);
				return answer();
			};
		};
		const condition = (role: string) => {
			const answer = letters(shape.results);
			return logged(role, () => answer() === "Y");
		};
		const step = (role: string, results?: string) =>
			results === undefined ? undefined : logged(role, statuses(results));
		const children = () => shape.children.map(build);
		const child = () => build(shape.child);
		const builders: Record<string, () => Node> = {
			check: () => bt.check(condition("check")),
			action: () => bt.action(step("action", shape.results)!),
			phased: () =>
				bt.action({
					enter: step("enter", shape.enter) as () => Status,
					tick: step("tick", shape.tick),
					halt: shape.halt ? logged("halt", () => {}) : undefined,
				}),
			wait: () => bt.wait(shape.seconds),
			event: () => bt.event(events[shape.signal - 1].Event),
			poll: () =>
				bt.poll(
					shape.seconds,
					logged("poll", () => {}),
				),
			select: () => bt.select(children()),
			sequence: () => bt.sequence(children()),
			parallel: () => bt.parallel(shape.succeed, shape.fail)(children()),
			random: () => bt.random(children(), shape.weights),
			invert: () => child().invert(),
			always: () => child().always(shape.status),
			loop: () => child().loop(shape.count),
			retry: () => child().retry(shape.count),
			cooldown: () => child().cooldown(shape.seconds),
			timeout: () => child().timeout(shape.seconds),
			guard: () => child().guard(condition("guard")),
			throttle: () => child().throttle(shape.seconds),
			tag: () => child().tag(shape.name),
			serve: () => child().serve(...shape.polls.map(build)),
		};
		return builders[shape.kind]();
	};

	host.setClock(100);
	const context = bt.bind(build(tree), {});
	const before = host.connections();
	for (const [index, [command, expected]] of ipairs(steps)) {
		// Switching the recording on and off in mid-run must change nothing.
		if (traced) context.trace(index % 4 !== 0 && 2);
		const [verb, first, second] = command.split(" ");
		let status = "-";
		if (verb === "tick") {
			host.advance(tonumber(second)!);
			status = context.tick(tonumber(first));
		} else if (verb === "fire") events[tonumber(first)! - 1].Fire();
		else if (verb === "stop") context.stop();
		else context.destroy();
		const actual = `${status} ${host.connections() - before} ${log.take()}`.gsub(" $", "")[0];
		same(actual, expected, `${note}, step ${index}:`);
	}
	context.destroy();
}

export = () => {
	for (const traced of [false, true]) {
		it(`replays all 300 of Arbor's traces${traced ? " while recording" : ""}`, () => {
			const clock = os.clock();
			let count = 0;
			for (const [line] of readFixture("tests/fixtures/arbor-2.1.0-traces.jsonl").gmatch("[^\r\n]+")) {
				replay(line as string, `trace ${++count}`, traced);
			}
			host.setClock(clock + 1000);
			expect(count).to.equal(300);
		});
	}
};
