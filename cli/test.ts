// canopy test [PART_OF_A_PATH]
import { existsSync } from "node:fs";
import path from "node:path";
import { nameOf } from "./files/text";
import { Options, Session } from "./session";

/** The specs of packages are theirs to run. */
const PACKAGES = /(^|\/)(node_modules|_Index)\//;

/** Returns whether there were tests, and all passed. */
export async function test(part: string | undefined, options: Options): Promise<boolean> {
	const session = await Session.open(".", options);
	const wanted = (part !== undefined && existsSync(part) ? nameOf(part) : (part ?? ""))
		.replaceAll(path.sep, "/")
		.replace(/^\.\//, "")
		.replace(/\.(tsx?|luau?)$/, "");
	const specs = session.game.all().filter(({ name, className, file }) => {
		if (className !== "ModuleScript" || !name.endsWith(".spec") || !file || PACKAGES.test(file)) return false;
		return [file, session.typeScript?.sourceOf(file)].some((known) => known?.includes(wanted));
	});
	if (specs.length === 0) {
		const which = part === undefined ? "" : ` whose path contains "${part}"`;
		console.error(`The game has no spec${which}. A spec is a ModuleScript whose name ends in .spec.`);
	}

	const counts = { passed: 0, failed: 0, skipped: 0 };
	const onProblem = (problem: string): void => {
		counts.failed += 1;
		console.log(`\nFAIL ${problem}\n`);
	};
	await session.runSpecs(specs, onProblem, (kind) => (counts[kind] += 1));
	session.finish();
	console.log(
		`${counts.passed} passed, ${counts.failed} failed${counts.skipped > 0 ? `, ${counts.skipped} skipped` : ""}`,
	);
	return counts.failed === 0 && counts.passed > 0;
}
