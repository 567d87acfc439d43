import assert from "node:assert/strict";
import { it } from "node:test";
import { boxOf, goTo, isAt, openViewer, save, shows, textsOf } from "./browser";
import { startViewer } from "./support";
import { Extras, failing, guard, patrolTicks, range, traceOf } from "./traces";

const batch = (first: number, last: number, extras?: Extras) => traceOf([guard(1, patrolTicks(first, last, extras))]);

it("draws a gap and warns of it, until the ticks arrive", async (test) => {
	const { page, post } = await openViewer(test);
	await post(batch(101, 200));
	await isAt(page, 200);
	assert.equal(await page.locator("#gaps").count(), 0);
	await post(batch(301, 400));
	await shows(page, "#gaps", "100 ticks in 1 gap");
	const [gap, timeline] = [await boxOf(page, "#timeline .gaps"), await boxOf(page, "#timeline")];
	assert.ok(Math.abs(gap.width - timeline.width / 3) < 8);
	await page.locator("#timeline .gaps").hover();
	await shows(page, "#tooltip", "Missingticks 201 to 300");

	await post(batch(150, 350));
	await page.locator("#gaps").waitFor({ state: "detached" });
	const [{ agents }] = await save(page);
	assert.deepEqual(
		agents[0].ticks.map(({ tick }) => tick),
		range(101, 400),
	);
});

it("tells agents of one name apart, in an order that does not depend on who spoke last", async (test) => {
	const { page, post } = await openViewer(test);
	for (const id of [3, 1, 2]) await post(traceOf([guard(id, patrolTicks(1, 2))]));
	await post(traceOf([guard(2, [], { ended: true }), guard(4, [], { number: 2 }), guard(5, [], { name: "Cook" })]));
	await shows(page, "header", "Cook");
	assert.deepEqual(await textsOf(page, "#agents option"), [
		"Guard #1",
		"Guard #2, recording 1 (ended)",
		"Guard #3",
		"Guard #2, recording 2",
		"Cook",
	]);
	await page.locator("#agents").selectOption({ label: "Cook" });
	await shows(page, "#position", "No ticks recorded");
});

it("marks an agent as paused in the crowd, until it resumes", async (test) => {
	const { page, post } = await openViewer(test);
	await post(traceOf([guard(1, patrolTicks(1, 2), { paused: true }), guard(2, patrolTicks(1, 2))]));
	await page.getByRole("button", { name: "Crowd" }).click();
	await page.getByRole("rowheader", { name: "Guard #1 paused" }).waitFor();
	assert.equal(await page.getByRole("rowheader", { name: "paused" }).count(), 1);
	await post(traceOf([guard(1, [])]));
	await page.getByRole("rowheader", { name: "paused" }).waitFor({ state: "detached" });
});

it("marks a run as ended, offers the next, and keeps only the latest ended runs", async (test) => {
	const { page, post } = await openViewer(test);
	await post(batch(1, 50));
	await shows(page, "#source", "Run 1 (live)");
	await post(traceOf([], { ended: true }));
	await shows(page, "#source", "Run 1 (ended)");
	await post({ ...batch(1, 7), run: "second" });
	await page.getByRole("button", { name: "Watch Run 2" }).click();
	await shows(page, "#source", "Run 2 (live)");
	await isAt(page, 7);

	for (const run of range(3, 20)) await post({ ...batch(1, 1), run: String(run), ended: true });
	await post(traceOf([guard(1, [], { name: "Last" })], { run: "last" }));
	await shows(page, "header", "Last");
	assert.equal(await page.locator("optgroup").count(), 10);
	await isAt(page, 7);
});

it("stays on a paused tick, with its selected text, while minutes of ticks arrive", async (test) => {
	const { page, post } = await openViewer(test);
	await post(batch(1, 600, { 500: failing("the door is locked") }));
	await page.locator(".mark.error").click();
	await page.locator("#errors .message").selectText();
	for (let last = 3600; last <= 24_600; last += 3000) {
		await post(batch(last - 2999, last));
		await shows(page, "#position", `Tick 500 of ${last}`);
	}
	assert.equal(await page.evaluate(() => String(getSelection()).trim()), "the door is locked");
	await shows(page, "#board", "steps500");
	await shows(page, "#gaps", "1 gap");
});

it("goes to the tick of an error's mark after old ticks were dropped", async (test) => {
	const { page, post } = await openViewer(test);
	await post(batch(1, 3000, { 2900: failing("stuck") }));
	await isAt(page, 3000);
	await post(batch(3001, 5000));
	await isAt(page, 5000);
	assert.ok(Number(await page.locator("#timeline").getAttribute("aria-valuemin")) > 1400);
	await page.locator(".mark.error").click();
	await isAt(page, 2900);
	await shows(page, "#errors", "stuck");
	await shows(page, "#board", 'mood"calm"steps2900');
});

it("pauses where it is on Space while following, and follows again on L", async (test) => {
	const { page, post } = await openViewer(test);
	await post(batch(1, 30));
	await isAt(page, 30);
	await page.keyboard.press("Space");
	await post(batch(31, 60));
	await shows(page, "#position", "Tick 30 of 60");
	await page.keyboard.press("l");
	await post(batch(61, 90));
	await isAt(page, 90);
});

it("loads in eight tabs at once", async (test) => {
	const { page, post, viewer } = await openViewer(test);
	while (page.context().pages().length < 8) await (await page.context().newPage()).goto(viewer.url);
	await post(batch(1, 30));
	for (const tab of page.context().pages()) await isAt(tab, 30);
});

it("says when its server has gone, and carries on with the next one", async (test) => {
	const { page, post, viewer } = await openViewer(test);
	await post(batch(1, 30));
	await goTo(page, 20);
	viewer.stop();
	await shows(page, "#source", "Run 1 (not connected)");
	test.after((await startViewer("--port", String(viewer.port))).stop);
	await post(batch(25, 60));
	await shows(page, "#position", "Tick 20 of 60");
	await shows(page, "#source", "Run 1 (live)");
});

it("sorts and filters the crowd, and leads from a count of errors to the latest", async (test) => {
	const { page, post } = await openViewer(test);
	const odd: Record<number, Extras> = { 4: { 5: failing("a"), 9: failing("b") }, 7: { 3: { restarts: [[4, 2]] } } };
	await post(traceOf(range(1, 12).map((id) => guard(id, patrolTicks(1, 20, odd[id])))));
	const firstAfterSorting = async (name: string) => {
		await page.locator("thead").getByRole("button", { name }).click();
		return (await textsOf(page, "tbody th"))[0];
	};
	assert.equal(await firstAfterSorting("Restarts"), "Guard #7");
	assert.equal(await firstAfterSorting("Agent"), "Guard #1");
	assert.equal(await firstAfterSorting("Agent"), "Guard #12");
	assert.equal(await firstAfterSorting("Errors"), "Guard #4");
	await page.locator("#filter").fill("#4");
	await shows(page, "#crowd-count", "1 agent, 1 with errors");
	await page.locator(".count.error").click();
	await isAt(page, 9);
	await page.keyboard.press("c");
	assert.deepEqual(await textsOf(page, "tbody th"), ["Guard #4"]);
});
