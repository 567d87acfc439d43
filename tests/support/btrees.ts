// Makes BTrees folders for the loader's specs.
import { host } from "./host";

export interface Plan {
	readonly kind: string;
	readonly title?: string;
	readonly parameters?: Record<string, string | number | boolean | Instance>;
	readonly children?: ReadonlyArray<Plan>;
	readonly weight?: number;
	readonly module?: unknown;
}

export function make<Class extends keyof CreatableInstances>(
	className: Class,
	name: string,
	parent?: Instance,
	value?: unknown,
) {
	const made = new Instance(className) as Instance;
	made.Name = name;
	if (value !== undefined) (made as StringValue).Value = value as string;
	made.Parent = parent;
	return made as CreatableInstances[Class];
}

export function makeModule(returned: unknown, parent?: Instance) {
	const module = make("ModuleScript", "Task", parent);
	host.editModule(module, () => returned);
	return module;
}

const VALUES = { string: "StringValue", number: "NumberValue", boolean: "BoolValue", Instance: "ObjectValue" } as const;

export function addNode(nodes: Instance, { kind, title = kind, parameters = {}, children = [], weight, module }: Plan) {
	const node = make("Folder", title, nodes);
	make("StringValue", "Type", node, kind);
	const [outputs, values] = [make("Folder", "Outputs", node), make("Folder", "Parameters", node)];
	for (const [name, value] of pairs(parameters)) make(VALUES[typeOf(value) as "string"], name, values, value);
	if (weight !== undefined) make("NumberValue", "Weight", node, weight);
	if (module !== undefined) makeModule(module, node);
	// Last first, since the order of the Instances must not matter.
	for (const place of $range(children.size(), 1, -1))
		make("ObjectValue", `${place}`, outputs, addNode(nodes, children[place - 1]));
	return node;
}

export function makeTree(top: Plan, name = "Tree", parent?: Instance) {
	const folder = make("Folder", name, parent);
	folder.AddTag("_BTree");
	addNode(make("Folder", "Nodes", folder), { kind: "Root", children: [top] });
	return folder;
}

/** What lies at a path such as `Nodes.Sequence.Outputs.1`. */
export function at<T extends Instance = ObjectValue>(folder: Instance, path: string) {
	return path.split(".").reduce((parent, name) => parent.FindFirstChild(name)!, folder) as T;
}
