import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, truncateSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";
import { after, before, describe, it } from "node:test";
import { parseTraces } from "../viewer/parse";
import { serve } from "../viewer/server";
import { Store } from "../viewer/store";
import { CLI, scratch, startViewer, V1_TRACE } from "./support";

const text = readFileSync(V1_TRACE, "utf8");
const trace = JSON.parse(text);

describe("the server", () => {
	let viewer: Awaited<ReturnType<typeof startViewer>>;
	before(async () => (viewer = await startViewer()));
	after(() => viewer.stop());

	const send = async (route: string, headers: Record<string, string> = {}, body?: string) => {
		const sent = request(new URL(route, viewer.url), { method: body === undefined ? "GET" : "POST", headers });
		const [response] = await once(sent.end(body), "response");
		response.resume();
		return response.statusCode;
	};
	const post = (...lines: Array<object>) => send("/ticks", {}, lines.map((line) => JSON.stringify(line)).join("\n"));

	it("listens on loopback only", async () => {
		const server = await serve("", 0);
		const { address } = server.address() as AddressInfo;
		server.close();
		assert.equal(address, "127.0.0.1");
	});

	it("refuses other hosts and origins", async () => {
		assert.equal(await send("/", { Host: `localhost:${viewer.port}`, Origin: `http://localhost:${viewer.port}` }), 200);
		assert.equal(await send("/events", { Host: `example.invalid:${viewer.port}` }), 403);
		assert.equal(await send("/ticks", { Origin: "http://example.invalid" }, ""), 403);
		assert.equal(await send("/ticks", { Origin: "null" }, ""), 403);
		assert.equal(await send("/package.json"), 404);
	});

	it("bounds a request, whether or not it states its length", async () => {
		const body = " ".repeat(3 * 1024 * 1024);
		assert.equal(await send("/ticks", {}, body), 413);
		assert.equal(await send("/ticks", { "Transfer-Encoding": "chunked" }, body), 413);
	});

	it("asks for a tree that it lacks, and refuses what is damaged", async () => {
		const [tick] = trace.ticks;
		assert.equal(await post({ agent: "a", tick }), 409);
		assert.equal(await post({ agent: "a", trace }, { agent: "a", tick }), 200);
		assert.equal(await post({ agent: "a", tick: { ...tick, visits: [[99, "running", 1, 0]] } }), 400);
		assert.equal(await send("/ticks", {}, "{"), 400);
	});

	it("says so when its port is busy", () => {
		const { status, stderr } = spawnSync(process.execPath, [CLI, "view", "--port", String(viewer.port)]);
		assert.equal(status, 1);
		assert.match(String(stderr), /Port \d+ is in use/);
	});
});

describe("the store", () => {
	it("drops the oldest ticks to stay within its bytes, and keeps a repeated tick once", () => {
		const store = new Store(1000);
		store.accept({ agent: "a", trace }, 100);
		for (let tick = 1; tick <= 50; tick++) {
			for (const _repeat of [1, 2]) store.accept({ agent: "a", tick: { ...trace.ticks[0], tick } }, 300);
		}
		assert.deepEqual(
			store.recordings()[0][1].ticks.map(({ tick }) => tick),
			[48, 49, 50],
		);
	});

	it("drops the quietest agents past 1,000", () => {
		const store = new Store();
		for (let agent = 1; agent <= 1005; agent++) store.accept({ agent: String(agent), trace }, 1);
		assert.deepEqual([store.recordings().length, store.recordings()[0][0]], [1000, "6"]);
	});
});

describe("a trace file", () => {
	it("opens whole in version 1, also with a byte-order mark, CRLF, or {} for an empty list", () => {
		const variant = `\uFEFF${text.replaceAll("\n", "\r\n").replaceAll("[]", "{}")}`;
		for (const saved of [text, variant]) assert.deepEqual(parseTraces(Buffer.from(saved)), [trace]);
	});

	it("opens a list of traces whole, as canopy run writes it", () => {
		assert.deepEqual(parseTraces(Buffer.from(`[${text},${text}]`)), [trace, trace]);
	});

	const refusals: Array<[string, (file: string) => void, RegExp]> = [
		["missing", () => {}, /no such file/],
		["cut short", (file) => writeFileSync(file, text.slice(0, 200)), /not valid JSON/],
		["something else", (file) => writeFileSync(file, "[]"), /not a Canopy trace/],
		["newer", (file) => writeFileSync(file, JSON.stringify({ ...trace, version: 2 })), /version 2.*Update Canopy/],
		[
			"damaged",
			(file) => writeFileSync(file, text.replace('"depth":2', '"depth":9')),
			/node 3 is missing or not valid/,
		],
		[
			"too large",
			(file) => {
				writeFileSync(file, "");
				truncateSync(file, 65 * 1024 * 1024);
			},
			/limit of 64 MB/,
		],
	];
	for (const [fault, create, message] of refusals) {
		it(`gets a clear message when it is ${fault}`, () => {
			const file = path.join(scratch(), "trace.json");
			create(file);
			const { status, stderr } = spawnSync(process.execPath, [CLI, "view", file, "--port", "0"], { timeout: 10_000 });
			assert.equal(status, 1);
			assert.match(String(stderr), message);
		});
	}
});
