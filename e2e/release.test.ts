// Publishing, against a registry on this computer.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { once } from "node:events";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";
import { it, TestContext } from "node:test";
import { promisify } from "node:util";
import { fromRoot } from "../tools/lib/paths";
import { commitAll, scratch, writeFiles } from "./support";

async function publish(test: TestContext, status: number, answer: string) {
	const tokens: Array<string | undefined> = [];
	const server = createServer((request, response) => {
		tokens.push(request.headers.authorization);
		request.resume().on("end", () => response.writeHead(status).end(answer));
	});
	await once(server.listen(0, "127.0.0.1"), "listening");
	test.after(() => server.close());
	const api = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
	const index = writeFiles(scratch(), { "config.json": JSON.stringify({ api }) });
	commitAll(index);

	const [staged, home] = [scratch(), scratch()];
	cpSync(fromRoot("build/wally"), staged, { recursive: true });
	const manifest = path.join(staged, "wally.toml");
	writeFileSync(manifest, readFileSync(manifest, "utf8").replace(/^registry = .*/m, `registry = "file://${index}"`));
	const env = {
		...process.env,
		HOME: home,
		XDG_CACHE_HOME: home,
		WALLY_TOKEN: "pretend",
		NO_PROXY: "127.0.0.1",
		no_proxy: "127.0.0.1",
	};
	const script = ["--import", "tsx", fromRoot("tools/publish-wally.ts"), staged];
	await promisify(execFile)(process.execPath, script, { cwd: fromRoot(), env });
	return tokens;
}

it("publishes to Wally with its token", async (test) =>
	assert.deepEqual(await publish(test, 200, ""), ["Bearer pretend"]));

it("fails when Wally's registry refuses the package", (test) =>
	assert.rejects(publish(test, 401, "you do not own that scope"), {
		code: 1,
		stderr: /did not publish[^]*do not own that scope/,
	}));
