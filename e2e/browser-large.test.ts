import assert from "node:assert/strict";
import { it } from "node:test";
import type { Page } from "playwright-core";
import { boxOf, drag, goTo, isAt, isInside, openTrace, shows, textsOf } from "./browser";
import { LARGE_ERRORS, largeTrace, LONG_NAME, RARE_TICKS } from "./traces";

const LARGE = largeTrace();

async function find(page: Page, words: string) {
	await page.keyboard.press("/");
	await page.keyboard.type(`${words}\n`);
}

/** Where a tick is while the whole timeline shows. */
async function pointOf(page: Page, tick: number) {
	await page.locator(".axis text").first().waitFor();
	const { x, y, width } = await boxOf(page, "#timeline");
	return { x: x + ((tick - 1) / 5000) * width, y: y + 36 };
}

it("finds a node among 500, says when it last ran, and jumps between its runs", async (test) => {
	const page = await openTrace(test, LARGE);
	await page.keyboard.press("End");
	await find(page, "drawbridge");
	await isInside(page, '[data-node="501"]', "#diagram");
	await shows(page, "#selected", "It last ran in tick 3777. 2 runs in all.");
	for (const [key, tick] of [
		["p", 3777],
		["p", 1234],
		["n", 3777],
	] as const) {
		await page.keyboard.press(key);
		await isAt(page, tick);
	}
	await isInside(page, ".node.selected.running", "#diagram");
	assert.ok(await page.locator("#next-run").isDisabled());
});

it("draws a run of one tick in 5,000, with a tooltip, and a click to it", async (test) => {
	const page = await openTrace(test, LARGE);
	for (const tick of RARE_TICKS) {
		const { x, y } = await pointOf(page, tick);
		const onTop = await page.evaluate(
			([left, top]) => document.elementFromPoint(left, top)?.getAttribute("data-label"),
			[x + 1, y + 11],
		);
		assert.equal(onTop, "ambush");
		await page.mouse.click(x + 1, y);
		await shows(page, "#tooltip", `ambushtick ${tick},`);
		await isAt(page, tick);
	}
});

it("counts errors that are close together, parts them on a zoom, and steps from one to the next", async (test) => {
	const page = await openTrace(test, LARGE);
	const { x, y } = await pointOf(page, 703);
	assert.deepEqual(await textsOf(page, ".mark"), ["3", "!"]);
	await page.locator(".mark").first().hover();
	await shows(page, "#tooltip", /3 errors in ticks 700 to 706.*no path$/);

	await page.mouse.move(x, y);
	await page.mouse.wheel(0, -3200);
	await page.locator(".mark").nth(2).waitFor();
	assert.deepEqual(await textsOf(page, ".mark"), ["!", "!", "!"]);
	for (const tick of LARGE_ERRORS) {
		await page.locator("#next-error").click();
		await isAt(page, tick);
		await isInside(page, "#playhead", "#timeline");
	}
	const before = await boxOf(page, "#playhead");
	await drag(page, { x, y: y + 32 }, 100, 0);
	assert.equal(Math.round((await boxOf(page, "#playhead")).x - before.x), 100);
	await page.keyboard.press("a");
	assert.deepEqual(await textsOf(page, ".mark"), ["3", "!"]);
});

it("names the costliest node by its own time and its path, and leads to it", async (test) => {
	const page = await openTrace(test, LARGE);
	const rows = page.locator("#costs tbody tr");
	const cellsOf = (row: number) => rows.nth(row).locator("button, small, td").allTextContents();
	assert.deepEqual(await cellsOf(0), ["action (7)", "select › duty 5", "12", "10.8 ms"]);
	assert.deepEqual(await cellsOf(1), ["select", "", "5,000", "5.0 ms"]);
	await rows.first().locator("button").click();
	await isInside(page, '.selected[data-node="110"]', "#diagram");
});

it("writes whole names at 12 px or more, and folds, pans and zooms", async (test) => {
	const page = await openTrace(test, LARGE);
	await goTo(page, RARE_TICKS[0]);
	assert.equal(await page.locator(".node").count(), 3);
	await page.locator('[data-node="478"] .fold').click();
	assert.equal(await page.locator(".node").count(), 25);
	await page.locator("#fold-unvisited").click();
	assert.equal(await page.locator(".node").count(), 481);

	const leaf = '[data-node="501"]';
	await isInside(page, leaf, "#diagram");
	assert.equal((await textsOf(page, `${leaf} .subtitle`)).join(""), LONG_NAME);
	await isInside(page, `${leaf} .subtitle`, `${leaf} rect`);
	const sizes = await page
		.locator("#diagram text")
		.evaluateAll((all: Array<SVGTextElement>) =>
			all.map((text) => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM()!.a),
		);
	assert.equal(Math.min(...sizes), 12);

	const before = await boxOf(page, leaf);
	await drag(page, { x: 20, y: 400 }, 30, -100);
	assert.equal(Math.round((await boxOf(page, leaf)).y - before.y), -100);
	await page.keyboard.press("+");
	assert.ok((await boxOf(page, leaf)).height > before.height * 1.2);
	await page.keyboard.press("f");
	await isInside(page, "#drawing", "#diagram");
});

it("brings an error's node and message into view, with its lines, hook and traceback", async (test) => {
	const page = await openTrace(test, LARGE);
	await page.locator("#fold-unvisited").click();
	await goTo(page, 4099);
	await drag(page, { x: 20, y: 150 }, 880, 400);
	await page.locator("#more-costs").scrollIntoViewIfNeeded();
	await page.keyboard.press("ArrowRight");
	await isInside(page, ".node.error", "#diagram");
	await isInside(page, "#errors .message", "aside");
	assert.deepEqual(await page.locator("#errors :is(.hook, pre)").allInnerTexts(), [
		", in start",
		"no path\nat tick 4100",
		"Game.Boss:12\nGame.Boss:40",
	]);
});
