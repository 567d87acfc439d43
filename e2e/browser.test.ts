import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, it, TestContext } from "node:test";
import { pathToFileURL } from "node:url";
import { Browser, chromium, Page } from "playwright-core";
import { run } from "../tools/lib/command";
import { fromRoot } from "../tools/lib/paths";
import { runOnLune, service } from "../tools/lib/on-lune";
import { startViewer, V1_TRACE } from "./support";

const STANDALONE = pathToFileURL(fromRoot("dist/canopy-viewer.html")).href;
const V1 = readFileSync(V1_TRACE, "utf8");

let browser: Browser;
before(async () => {
	const executablePath = process.env.CHROMIUM ?? run("which", ["chromium"]).trim();
	browser = await chromium.launch({ executablePath, args: ["--disable-background-networking"] });
});
after(() => browser.close());

async function open(test: TestContext, url: string) {
	const page = await browser.newPage({ viewport: { width: 1400, height: 800 } });
	const errors: Array<Error> = [];
	page.setDefaultTimeout(15_000);
	page.on("pageerror", (error) => errors.push(error));
	test.after(async () => {
		await page.close();
		assert.deepEqual(errors, []);
	});
	await page.goto(url);
	return page;
}

async function drop(page: Page, text: string) {
	const dataTransfer = await page.evaluateHandle((contents) => {
		const transfer = new DataTransfer();
		transfer.items.add(new File([contents], "dropped.json"));
		return transfer;
	}, text);
	await page.dispatchEvent("body", "drop", { dataTransfer });
}

const shows = (page: Page, selector: string, hasText: string | RegExp) =>
	page.locator(selector, { hasText }).first().waitFor();
const titles = (page: Page, result: string) => page.locator(`.node.${result} .title`).allTextContents();

it("scrubs, steps and plays the demo's trace", async (test) => {
	const file = fromRoot("build/demo-trace.json");
	const viewer = await startViewer(file);
	test.after(viewer.stop);
	const page = await open(test, viewer.url);
	await shows(page, "#position", "Tick 1 of");
	assert.deepEqual(await page.locator("#agents option").allTextContents(), ["Gate", "Tower", "Well", "Intruder"]);
	const branches = await page.locator("#spans div").allTextContents();
	assert.deepEqual([...new Set(branches)], ["patrol", "chase", "attack", "flee", "stopped"]);

	const [{ nodes, ticks }] = JSON.parse(readFileSync(file, "utf8"));
	const sighted = ticks.findIndex((tick: { board: unknown }) => String(tick.board).includes("target,Instance"));
	await page.locator("#scrubber").fill(String(sighted));
	await shows(page, "#board .changed", /^target/);

	const flee = nodes.findIndex(({ kind }: { kind: string }) => kind === "flee") + 1;
	const wounded = ticks.findIndex((tick: { visits: Array<Array<unknown>> }) =>
		tick.visits.some(([node]) => node === flee),
	);
	await page.locator("#scrubber").fill(String(wounded));
	await shows(page, "#position", `Tick ${wounded + 1} of`);
	assert.ok((await titles(page, "running")).includes("flee"));
	assert.ok((await titles(page, "halted")).includes("attack"));
	assert.equal(await page.locator(".node.halted .glyph").first().textContent(), "■");

	await page.keyboard.press("ArrowLeft");
	await shows(page, ".node.failure", "flee");
	await page.keyboard.press("Shift+ArrowRight");
	await shows(page, "#position", `Tick ${wounded + 1} of`);
	await page.keyboard.press("Space");
	await shows(page, "#position", new RegExp(`Tick (?!${wounded + 1} )`));
	await page.keyboard.press("End");
	await shows(page, "#position", "stopped");
	await page.locator("#whole-recording").check();
	await shows(page, "#costs tr", `whileAlive${ticks.length - 1}`);
});

it("opens a dropped trace without a server, marks its error, and keeps text as text", async (test) => {
	const page = await open(test, STANDALONE);
	const markup = "<img src=x onerror=fail()>";
	await drop(
		page,
		V1.replace('"Guard"', `"${markup}"`).replace('"rest"', `"${markup}"`).replaceAll('"calm"', `"${markup}"`),
	);
	await page.locator(".mark.error").click();
	await shows(page, "#errors", "<b>no exit</b>");
	await shows(page, "#board", markup);
	assert.deepEqual(await titles(page, "error"), ["action"]);
	assert.equal(await page.locator("img, b").count(), 0);

	await drop(page, V1.replace('"version":1', '"version":7'));
	await shows(page, "#alert", "Cannot open dropped.json: it is version 7");
	await shows(page, "#position", "Tick 3 of 5");
});

it("folds, pans and zooms a tree of 500 nodes, and keeps its running path readable", async (test) => {
	const page = await open(test, STANDALONE);
	const branch = [{ kind: "sequence", depth: 1 }, ...Array(24).fill({ kind: "action", depth: 2 })];
	const nodes = [{ kind: "select", depth: 0 }, ...Array(20).fill(branch).flat()];
	const visits = [1, 477, 501].map((node) => [node, "running", 1, 0]);
	const trace = JSON.parse(V1);
	await drop(page, JSON.stringify({ ...trace, nodes, ticks: [{ ...trace.ticks[0], visits }] }));
	await shows(page, "#position", "Tick 1");
	assert.equal(await page.locator(".node").count(), 3);
	await page.locator('[data-node="477"] .title').click();
	assert.equal(await page.locator(".node").count(), 26);

	await page.locator("#fold-unvisited").uncheck();
	await page.locator("#focus").click();
	assert.equal(await page.locator(".node").count(), 501);
	const leaf = async () => (await page.locator('[data-node="501"]').boundingBox())!;
	const fitted = await leaf();
	assert.ok(fitted.height > 25 && fitted.y > 0 && fitted.y < 700);
	await page.mouse.move(60, 400);
	await page.mouse.down();
	await page.mouse.move(90, 300);
	await page.mouse.up();
	assert.equal(Math.round((await leaf()).y - fitted.y), -100);
	await page.keyboard.press("+");
	assert.ok((await leaf()).height > fitted.height * 1.2);
	await page.keyboard.press("f");
	assert.ok((await page.locator("#drawing").boundingBox())!.height < 700);
});

it("follows agents that a game streams, and saves what it has seen", async (test) => {
	const viewer = await startViewer();
	test.after(viewer.stop);
	const page = await open(test, viewer.url);
	await shows(page, "#connection", "Listening");
	const game = runOnLune({
		mount: (reader) => [
			service(
				"ReplicatedStorage",
				reader.readPath("out", "Canopy"),
				reader.readPath("e2e/fixtures/stream.luau", "Game"),
			),
		],
		entry: ["ReplicatedStorage", "Game"],
		args: [String(viewer.port)],
		http: true,
	});
	await shows(page, ".node.running", "First counts");
	await shows(page, "#board .changed", "done");
	await game;

	await page.reload();
	await page.locator("#agents").selectOption({ label: "Second (live)" });
	await shows(page, ".node.halted", "Second counts");
	const [download] = await Promise.all([page.waitForEvent("download"), page.locator("#save").click()]);
	const saved = JSON.parse(readFileSync(await download.path(), "utf8"));
	assert.deepEqual([saved.name, saved.ticks[0].tick, saved.ticks.length], ["Second", 1, saved.ticks.at(-1).tick]);
});
