import assert from "node:assert/strict";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { it } from "node:test";
import { fromRoot } from "../tools/lib/paths";
import { boxOf, goTo, isAt, isInside, open, openTrace, openViewer, pick, shows, STANDALONE, textsOf } from "./browser";
import { scratch, V1_TRACE } from "./support";
import { failing, guard, patrolTicks, traceOf } from "./traces";

const PAIR = traceOf([guard(1, patrolTicks(1, 900)), guard(2, patrolTicks(1, 900), { name: "Cook" })]);

it("steps through the demo's trace, which has real times", async (test) => {
	const { page } = await openViewer(test, fromRoot("build/demo-trace.json"));
	await page.locator("#position").waitFor();
	await page.keyboard.press("Home");
	await isAt(page, 1);
	assert.deepEqual(await textsOf(page, "#agents option"), ["Gate", "Tower", "Well", "Intruder"]);
	await page.locator("#branches .long").first().waitFor();
	const branches = await page.locator("#branches .long").evaluateAll((all) => all.map((one) => one.dataset.label));
	assert.deepEqual(branches.sort(), ["attack", "chase", "flee", "patrol", "stopped"]);
	assert.ok(parseFloat((await textsOf(page, "#costs .own"))[0]) > 0);

	await page.keyboard.press("Shift+ArrowRight");
	await shows(page, "#board .changed", /^target/);
	await page.keyboard.press("/");
	await page.keyboard.type("flee target\n");
	await page.keyboard.press("n");
	assert.ok((await textsOf(page, ".node.running .title")).includes("flee"));
	assert.ok((await textsOf(page, ".node.halted .title")).includes("chase"));
	await page.keyboard.press("ArrowLeft");
	await shows(page, ".node.failure", "flee");
	await page.keyboard.press("End");
	await shows(page, "#position", /Tick \d{3,} of.*(running|success|failure)/);
	await page.keyboard.press("ArrowRight");
	await shows(page, "#position", "stopped");
});

it("opens a dropped trace of version 1 without a server, and keeps text as text", async (test) => {
	const page = await open(test, STANDALONE);
	const markup = "<img src=x onerror=fail()>";
	const text = readFileSync(V1_TRACE, "utf8").replaceAll(/"(Guard|rest|calm)"/g, `"${markup}"`);
	const dataTransfer = await page.evaluateHandle((contents) => {
		const transfer = new DataTransfer();
		transfer.items.add(new File([contents], "dropped.json"));
		return transfer;
	}, text);
	await page.dispatchEvent("body", "drop", { dataTransfer });
	await page.locator(".mark.error").click();
	await shows(page, "#errors", "<b>no exit</b>");
	await shows(page, "#board", markup);
	assert.deepEqual(await textsOf(page, ".node.error .title"), ["action"]);
	assert.equal(await page.locator("img, b").count(), 0);
});

it("shows nested values, how long a node has run, where a task waits, and who restarts a branch", async (test) => {
	const bag = (apples: string) =>
		["bag", "table", "1 entry", [["food", "table", "1 entry", [["apples", "number", apples]]]]] as const;
	const ticks = patrolTicks(1, 120, {
		2: { changes: [bag("3")], restarts: [[4, 2]] },
		3: { changes: [bag("2"), ["mood", "nil", ""]], restarts: [[4, 2]] },
	});
	const page = await openTrace(test, traceOf([guard(1, ticks, { waiting: [[5, "Game.Guard:31"]] })]));
	await goTo(page, 3);
	await page.getByRole("button", { name: "food" }).click();
	assert.deepEqual((await textsOf(page, "#board .changed")).slice(2), ["apples2was 3", 'moodnilwas "calm"']);
	assert.deepEqual(await textsOf(page, "#restarts tr"), ["patrol by chasein this tick2 times"]);
	await page.keyboard.press("End");
	assert.deepEqual(await textsOf(page, "#running tr"), ["priority2.0 s", "patrolwaiting at Game.Guard:312.0 s"]);
	assert.deepEqual(await textsOf(page, ".node .note"), ["for 2.0 s"]);
});

it("steps with ← and plays with Space, whatever was picked or clicked before", async (test) => {
	const page = await openTrace(test, PAIR);
	await page.locator("#agents").selectOption({ label: "Cook" });
	await goTo(page, 10);
	await page.locator("#agents").focus();
	await page.keyboard.press("ArrowLeft");
	await isAt(page, 9);
	assert.deepEqual(await textsOf(page, "#agents :checked"), ["Cook"]);

	await page.locator("#fold-unvisited").click();
	await page.keyboard.press("Space");
	await shows(page, "#position", /Tick (?!9 )/);
	await page.keyboard.press("Space");
	await shows(page, "#play", "Play");
	await page.keyboard.press("Space");
	await shows(page, "#play", "Pause");
	assert.equal(await page.locator("#fold-unvisited").getAttribute("aria-pressed"), "true");
});

it("keeps my place over a switch of agent and a reload, and shows the file as it is now", async (test) => {
	const file = path.join(scratch(), "pair.json");
	writeFileSync(file, JSON.stringify(PAIR));
	const { page } = await openViewer(test, file);
	await goTo(page, 40);
	await page.locator("#agents").selectOption({ label: "Cook" });
	await goTo(page, 70);
	await page.reload();
	await isAt(page, 70);
	await page.locator("#agents").selectOption({ label: "Guard" });
	await isAt(page, 40);

	writeFileSync(file, JSON.stringify(traceOf([guard(1, patrolTicks(1, 55))], { run: "second" })));
	await page.reload();
	await shows(page, "#position", "Tick 40 of 55");
	rmSync(file);
	await page.reload();
	await shows(page, "#alert", "Cannot open pair.json: there is no such file.");
});

it("tells two files of one NPC apart, and closes one", async (test) => {
	const page = await open(test, STANDALONE);
	for (const last of [5, 9]) {
		await pick(page, traceOf([guard(1, patrolTicks(1, last))]), "guard.json");
		await shows(page, "#position", `of ${last}`);
	}
	const groups = await page.locator("optgroup").evaluateAll((all) => all.map((one) => one.getAttribute("label")));
	assert.deepEqual(groups, ["guard.json", "guard.json (2)"]);
	await shows(page, "#source", "guard.json (2)");
	await page.locator("#close").click();
	await shows(page, "#position", "of 5");
});

it("opens UTF-16 and a trace among log text, and says why an empty file does not, until that is dismissed", async (test) => {
	const page = await open(test, STANDALONE);
	const named = (name: string) => JSON.stringify(traceOf([guard(1, patrolTicks(1, 3), { name })]));
	await pick(page, Buffer.from(`\uFEFF${named("Wächter")}`, "utf16le"));
	await shows(page, "header", "Wächter");
	await pick(
		page,
		Buffer.from(`12:00:01.120  [AI] {saving}\n12:00:01.125  ${named("Logged")}  -  Server - Script:12\n`),
	);
	await shows(page, "header", "Logged");
	await pick(page, Buffer.alloc(0), "nothing.json");
	await shows(page, "#alert", "Cannot open nothing.json: it is empty.");
	await isAt(page, 1);
	await page.locator("#dismiss").click();
	assert.equal(await page.locator("#alert").count(), 0);
});

it("gives the diagram the whole width of a narrow window, and still shows an error", async (test) => {
	const page = await openTrace(test, traceOf([guard(1, patrolTicks(1, 9, { 5: failing("lost") }))]));
	await page.setViewportSize({ width: 600, height: 760 });
	await page.locator("aside").waitFor({ state: "detached" });
	await page.keyboard.press("e");
	await isInside(page, "#errors .message", "aside");
	await isInside(page, '[data-node="5"]', "#diagram");
	assert.equal((await boxOf(page, "#diagram")).width, 600);
	assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 600);
});

it("carries the notices of the packages in the standalone page", () => {
	const page = readFileSync(new URL(STANDALONE), "utf8");
	for (const name of ["preact", "d3-hierarchy", "d3-zoom"])
		assert.match(page, new RegExp(`^${name} .*\\n[^=]*Copyright`, "m"));
});
