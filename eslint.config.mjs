import js from "@eslint/js";
import roblox from "eslint-plugin-roblox-ts";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

const LUAU = ["src/**/*.ts", "tests/**/*.ts", "selftest/**/*.ts", "examples/**/*.ts"];

/** What each folder of src may import, besides all that those may. */
const LAYERS = {
	types: [],
	core: ["types"],
	nodes: ["core"],
	compile: ["core"],
	agent: ["compile"],
	scheduler: ["agent"],
	debug: ["agent"],
	npc: ["nodes"],
	load: ["npc"],
};

const reachOf = (layer) => [layer, ...LAYERS[layer].flatMap(reachOf)];

function keepToLayer(layer) {
	const barred = [...Object.keys(LAYERS), "api"].filter((other) => !reachOf(layer).includes(other));
	const pattern = {
		regex: `^(\\.\\./)+(${barred.join("|")})(/|$)`,
		message: `src/${layer} may import only from: ${[...new Set(reachOf(layer))].join(", ")}.`,
	};
	return { files: [`src/${layer}/**`], rules: { "no-restricted-imports": ["error", { patterns: [pattern] }] } };
}

const FIXED_LOOP_BOUND = {
	selector: 'ForStatement > BinaryExpression.test > CallExpression[callee.property.name="size"]',
	message: "roblox-ts reads this size once, so the loop misses what is added meanwhile. Use $range, or a while loop.",
};

export default defineConfig(
	{ ignores: ["out", "build", "dist", "bin", "include"] },
	js.configs.recommended,
	typescript.configs.recommended,
	Object.keys(LAYERS).map(keepToLayer),
	{
		rules: {
			"@typescript-eslint/no-unused-vars": ["error", { argsIgnorePattern: "^_", varsIgnorePattern: "^_" }],
		},
	},
	{ files: LUAU, rules: { "no-restricted-syntax": ["error", FIXED_LOOP_BOUND] } },
	{
		files: ["src/{nodes,npc,load}/**"],
		rules: {
			"no-restricted-syntax": [
				"error",
				FIXED_LOOP_BOUND,
				{
					selector: "ObjectExpression:has(> Property[key.name=/^(tick|halt|size)$/]) > SpreadElement",
					message: "State each field of Compiled. What holds for a child may not hold for its parent.",
				},
			],
		},
	},
	{
		files: ["**/*.{ts,tsx}"],
		ignores: ["tests/**", "e2e/**"],
		rules: { "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }] },
	},
	{
		files: LUAU,
		extends: [roblox.configs.recommended],
		rules: {
			// A const enum is how a named number is inlined, and two figures may be equal.
			"@typescript-eslint/no-duplicate-enum-values": "off",
			// Here `require` is Luau's.
			"@typescript-eslint/no-require-imports": "off",
			// `ipairs` is used where an index from 1 is wanted.
			"roblox-ts/no-array-pairs": "off",
			// Some of the engine's declarations omit that a result can be nil.
			"roblox-ts/no-user-defined-lua-tuple": "off",
		},
		languageOptions: {
			parserOptions: {
				projectService: false,
				project: ["tsconfig.json", "tsconfig.game.json"],
			},
		},
	},
);
