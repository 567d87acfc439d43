import bt from "@rbxts/canopy";
import { HttpService } from "@rbxts/services";
import { between, contains, same, throws } from "../support/assert";
import { frames, host, Request } from "../support/host";
import { forever, ticks } from "../support/script";

export = () => {
	// Each test has its own port, because what has been said about a port is remembered.
	let port = 9000;
	beforeEach(() => (port += 1));

	const listen = (answer = () => 200) => {
		const requests = new Array<Request>();
		host.answerRequests((request) => {
			requests.push(request);
			task.wait(0.05);
			const code = answer();
			return { Success: code === 200, StatusCode: code };
		});
		return requests;
	};
	const summarise = ({ Body }: Request) =>
		Body.split("\n")
			.map((line) => (HttpService.JSONDecode(line) as { tick?: { tick: number } }).tick?.tick ?? "tree")
			.join(" ");

	it("sends the tree and then each tick once, outside ticks, and ends with its context", () => {
		const requests = listen();
		const context = bt.bind(forever, {});
		bt.stream(context, { port });
		ticks(context, 2);
		same(requests.size(), 0);
		frames(10, 0.1);
		context.tick();
		context.destroy();
		frames(20, 0.1);
		same(requests.map(summarise), ["tree 1 2", "3 4"]);
		same([requests[0].Url, host.sleepers()], [`http://127.0.0.1:${port}/ticks`, 0]);
	});

	it("stops when asked", () => {
		const requests = listen();
		const context = bt.bind(forever, {});
		bt.stream(context, { port })();
		context.tick();
		frames(10, 0.1);
		same(requests.size(), 0);
	});

	it("keeps a crowd within the limits on rate and size, and leaves nobody out", () => {
		let [count, largest, lines] = [0, 0, 0];
		host.answerRequests(({ Body }) => {
			count += 1;
			largest = math.max(largest, Body.size());
			lines += Body.split("\n").size();
			return { Success: true, StatusCode: 200 };
		});
		const board = table.create(60, "x".rep(100));
		for (const _agent of $range(1, 10)) {
			const context = bt.bind(forever, board);
			bt.stream(context, { port });
			ticks(context, 8);
		}
		frames(9, 0.1);
		same(count, 1);
		frames(20, 0.1);
		between(largest, 400_000, 500_000);
		same([count, lines], [2, 90]);
	});

	it("sends everything again to a viewer that has restarted", () => {
		const requests: Array<Request> = listen(() => (requests.size() === 2 ? 409 : 200));
		const context = bt.bind(forever, {});
		bt.stream(context, { port });
		for (const _round of $range(1, 2)) {
			context.tick();
			frames(20, 0.1);
		}
		same(requests.map(summarise), ["tree 1", "2", "tree 1 2"]);
	});

	it("says once that HTTP is off", () => {
		const context = bt.run(forever, {});
		bt.stream(context, { port });
		frames(30, 1);
		context.destroy();
		frames(10, 1);
		const warnings = host.takeWarnings();
		same([warnings.size(), host.sleepers()], [1, 0]);
		contains(warnings[0], "Allow HTTP Requests");
	});

	it("says once that nothing is listening, and catches up when something is", () => {
		host.answerRequests(() => error("HttpError: ConnectFail"));
		const context = bt.bind(forever, {});
		bt.stream(context, { port });
		const tickAndWait = () => {
			context.tick();
			frames(7, 1);
		};
		tickAndWait();
		tickAndWait();
		const requests = listen();
		tickAndWait();
		same(requests.map(summarise), ["tree 1 2 3"]);
		const warnings = host.takeWarnings();
		same(warnings.size(), 1);
		contains(warnings[0], `npx canopy view --port ${port}`);
	});

	it("refuses a bad port", () => throws(() => bt.stream(bt.bind(forever, {}), { port: 1194 }), "port"));
};
