// Reads the public types, as TypeScript's compiler sees them.
import path from "node:path";
import ts from "typescript";
import { fromRoot } from "../paths";

export type Declaration = ts.InterfaceDeclaration | ts.TypeAliasDeclaration;

export interface Declarations {
	readonly checker: ts.TypeChecker;
	/** All of src/types, by name. */
	readonly byName: ReadonlyMap<string, Declaration>;
	/** What `bt` exports, with the comment of each. */
	readonly exported: ReadonlyMap<string, string>;
}

export function commentOf(symbol: ts.Symbol, checker: ts.TypeChecker): string {
	return ts.displayPartsToString(symbol.getDocumentationComment(checker));
}

function isDeclaration(node: ts.Node): node is Declaration {
	return ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node);
}

export function readDeclarations(): Declarations {
	const entry = fromRoot("src/index.d.ts");
	const config: unknown = ts.readConfigFile(fromRoot("tsconfig.json"), ts.sys.readFile).config;
	const program = ts.createProgram([entry], ts.parseJsonConfigFileContent(config, ts.sys, fromRoot()).options);
	const checker = program.getTypeChecker();
	const declared = program
		.getSourceFiles()
		.filter((file) => path.resolve(file.fileName, "..") === fromRoot("src/types"))
		.flatMap((file) => file.statements.filter(isDeclaration));
	const namespace = program.getSourceFile(entry)!.statements.find(ts.isModuleDeclaration)!;
	const exported = checker.getExportsOfModule(checker.getSymbolAtLocation(namespace.name)!);
	return {
		checker,
		byName: new Map(declared.map((declaration) => [declaration.name.text, declaration])),
		exported: new Map(exported.map((symbol) => [symbol.name, commentOf(symbol, checker)])),
	};
}
