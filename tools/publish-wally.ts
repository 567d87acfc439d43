// npm run publish:wally [-- FOLDER]: publishes what `npm run package` has staged, with the token in WALLY_TOKEN.
import { main, run } from "./lib/command";
import { fromRoot } from "./lib/paths";

main(() => {
	const folder = process.argv[2] ?? fromRoot("build/wally");
	const token = process.env.WALLY_TOKEN;
	if (!token)
		throw new Error("WALLY_TOKEN is not set. It is the token that `wally login` writes to ~/.wally/auth.toml.");
	try {
		run("wally", ["login", "--token", token], folder);
	} catch (problem) {
		throw new Error((problem as Error).message.replaceAll(token, "WALLY_TOKEN"));
	}
	// Wally exits with 0 also when the registry refuses the package.
	const said = run("wally", ["publish"], folder);
	if (!said.includes("Package published successfully")) throw new Error(`Wally did not publish the package:\n${said}`);
	console.log(said.trim());
});
