import assert from "node:assert/strict";
import { it } from "node:test";
import type { Page } from "playwright-core";
import { runOnLune } from "../tools/lib/on-lune";
import { readText } from "../tools/lib/paths";
import { isAt, open, openTrace, openViewer, save, shows, textsOf } from "./browser";
import { startViewer } from "./support";
import { range } from "./traces";

const SCENES = "e2e/fixtures/stream.luau";

/** Without a port, game time runs as fast as it can. */
function play(scene: string, port?: number, onPrint?: (line: string) => void) {
	return runOnLune({
		mount: { "ReplicatedStorage.Canopy": "out", "ReplicatedStorage.Game": SCENES },
		entry: "ReplicatedStorage.Game",
		args: [scene, String(port)],
		http: port !== undefined,
		onPrint,
	});
}

/** Returns how long the crowd says that it has hung. */
async function findHungNpc(page: Page) {
	await shows(page, "#crowd-count", "200 agents");
	const [hung, next] = (await textsOf(page, "tbody .seconds")).map((text) => parseFloat(text));
	assert.ok(next < 1.5, `the next has run for ${next} s`);
	const line =
		readText(SCENES)
			.split("\n")
			.findIndex((text) => text.includes(".Event:Wait()")) + 1;
	const row = page.locator("tbody tr").first();
	assert.match(
		(await row.locator("th, .branch, .waiting").allTextContents()).join("|"),
		new RegExp(`^Guard #137.*\\|fetch\\|.*:${line}$`),
	);
	await row.click();
	await shows(page, ".node.running", "fetch");
	await shows(page, "#running", new RegExp(`waiting at \\S+:${line}`));
	await shows(page, "#board", "hangstrue");
	return hung;
}

it("gets every tick and error of 50 NPCs that tick on every frame, up to the stop of their stream", async (test) => {
	const { page, viewer } = await openViewer(test);
	await play("busy", viewer.port);
	await page.reload();
	await page.locator("#agents").waitFor();
	if (!(await page.locator("#crowd-view").isVisible())) await page.keyboard.press("c");
	await shows(page, "#crowd-count", /^50 agents, 22 with errors$/);
	const [{ agents }] = await save(page);
	for (const { ticks } of agents)
		assert.deepEqual(
			ticks.map(({ tick }) => tick),
			range(1, 240),
		);
	const errors = agents.flatMap(({ ticks }) => ticks.flatMap((tick) => tick.errors ?? []));
	assert.deepEqual(
		errors.map(({ message }) => Number(/failed in tick (\d+)/.exec(message)?.[1])),
		range(1, 22).map((index) => 20 + index * 10),
	);
});

it("gets an NPC that was paused before the viewer started", async (test) => {
	const { port, stop, url } = await startViewer();
	stop();
	let game: Promise<unknown> | undefined;
	await new Promise((paused, failed) => (game = play("paused", port, paused).catch(failed)));
	test.after((await startViewer("--port", String(port))).stop);
	const page = await open(test, url);
	await page.locator(".mark.error").click();
	await isAt(page, 5);
	await shows(page, "#errors", "failed in tick 5");
	await game;
});

it("finds the hung NPC among 200 that are streamed", async (test) => {
	const { page, viewer } = await openViewer(test);
	await play("liveCrowd", viewer.port);
	await shows(page, "tbody th", "Guard #200 ended");
	assert.ok((await findHungNpc(page)) > 2.5);
});

it("finds the NPC that has hung for 22 s in an export of 200, which holds only the last 10 s", async (test) => {
	const [exported] = await play("savedCrowd");
	const page = await openTrace(test, JSON.parse(exported));
	assert.equal(Math.round(await findHungNpc(page)), 22);
	assert.ok(Number(await page.locator("#timeline").getAttribute("aria-valuemin")) > 100);
});
