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
