-- The shape of a part, as a convex hull. A ball or a cylinder has flat sides here, and a mesh is its box.
local transform = require("../datatypes/transform")

-- The points `p` for which `vector.dot(normals[i], p) <= offsets[i]` for each `i`. `min` and `max` are its bounds,
-- and `part` is the record of the part that it is a shape of.
export type Hull = {
	vertices: { vector },
	normals: { vector },
	offsets: { number },
	min: vector,
	max: vector,
	part: unknown,
}
-- Within a cube of size 1.
type Shape = { vertices: { vector }, normals: { vector } }

local create, dot = vector.create, vector.dot
local hulls = {}

local BOX_NORMALS =
	{ create(1, 0, 0), create(-1, 0, 0), create(0, 1, 0), create(0, -1, 0), create(0, 0, 1), create(0, 0, -1) }

local function createShape(vertices: { vector }, otherNormals: { vector }): Shape
	return { vertices = vertices, normals = table.move(otherNormals, 1, #otherNormals, 7, table.clone(BOX_NORMALS)) }
end

local function onSquareBase(...: vector): { vector }
	return { create(-0.5, -0.5, -0.5), create(0.5, -0.5, -0.5), create(-0.5, -0.5, 0.5), create(0.5, -0.5, 0.5), ... }
end

local ballVertices, ballNormals, cylinderVertices, cylinderNormals = {}, {}, {}, {}
for index = 0, 26 do
	local direction = create(index % 3 - 1, index // 3 % 3 - 1, index // 9 - 1)
	table.insert(ballVertices, if direction == vector.zero then nil else vector.normalize(direction) / 2)
	table.insert(ballNormals, if vector.magnitude(direction) > 1 then direction else nil)
end
for index = 0, 15 do
	local direction = create(0, math.cos(index * math.pi / 8), math.sin(index * math.pi / 8))
	table.insert(cylinderVertices, (direction + create(1, 0, 0)) / 2)
	table.insert(cylinderVertices, (direction - create(1, 0, 0)) / 2)
	table.insert(cylinderNormals, if index % 4 == 0 then nil else direction)
end

-- By the names in Enum.PartType.
local SHAPES: { [string]: Shape } = {
	Block = createShape(
		onSquareBase(create(-0.5, 0.5, -0.5), create(0.5, 0.5, -0.5), create(-0.5, 0.5, 0.5), create(0.5, 0.5, 0.5)),
		{}
	),
	Wedge = createShape(onSquareBase(create(-0.5, 0.5, 0.5), create(0.5, 0.5, 0.5)), { create(0, 1, -1) }),
	CornerWedge = createShape(onSquareBase(create(0.5, 0.5, -0.5)), { create(-1, 1, 0), create(0, 1, 1) }),
	Ball = createShape(ballVertices, ballNormals),
	Cylinder = createShape(cylinderVertices, cylinderNormals),
}

-- How far the hull reaches in that direction.
local function support(hull: Hull, direction: vector): number
	local furthest = -math.huge
	for _, vertex in hull.vertices do
		furthest = math.max(furthest, dot(vertex, direction))
	end
	return furthest
end
hulls.support = support

-- What `sweep` needs to move this hull, whose centre is at that point, and the radius that holds it.
function hulls.reachFrom(hull: Hull, centre: vector): ((vector) -> number, number)
	return function(towards: vector): number
		return support(hull, towards) - dot(centre, towards)
	end,
		vector.magnitude(hull.max - hull.min) / 2
end

local function addNormal(hull: Hull, normal: vector)
	for _, known in hull.normals do
		if dot(known, normal) > 1 - 1e-6 then
			return
		end
	end
	table.insert(hull.normals, normal)
	table.insert(hull.offsets, support(hull, normal))
end

local function build(vertices: { vector }, normals: { vector }): Hull
	local hull = { vertices = vertices, normals = {}, offsets = {}, min = vertices[1], max = vertices[1] }
	for _, vertex in vertices do
		hull.min, hull.max = vector.min(hull.min, vertex), vector.max(hull.max, vertex)
	end
	for _, normal in normals do
		addNormal(hull, normal)
		-- An upright plane at the edge of each slope. Without it, a hull widened by a rig's radius would end in a spike.
		if math.abs(normal.y) > 0.01 and math.abs(normal.y) < 0.9999 then
			addNormal(hull, vector.normalize(normal * create(1, 0, 1)))
		end
	end
	-- The same for a level edge at its top or its bottom, as on a block that is tilted to make a ramp.
	addNormal(hull, create(0, 1, 0))
	addNormal(hull, create(0, -1, 0))
	return hull
end

-- The hull round those points that has faces with those normals.
function hulls.around(vertices: { vector }, normals: { vector }): Hull
	return build(vertices, createShape(vertices, normals).normals)
end

-- Stretches a shape by `size`, and then puts it at `frame`.
function hulls.place(shape: Shape, frame: transform.Transform, size: vector): Hull
	local vertices, normals = table.create(#shape.vertices), table.create(#shape.normals)
	for index, unit in shape.vertices do
		vertices[index] = frame.origin + transform.rotate(frame, unit * size)
	end
	for index, unit in shape.normals do
		normals[index] = vector.normalize(transform.rotate(frame, unit / size))
	end
	return build(vertices, normals)
end

function hulls.create(shapeName: string, frame: transform.Transform, given: vector): Hull
	local size = vector.max(given, vector.one * 0.001)
	if shapeName == "Ball" then
		size = vector.one * math.min(size.x, size.y, size.z)
	elseif shapeName == "Cylinder" then
		size = create(size.x, math.min(size.y, size.z), math.min(size.y, size.z))
	end
	return hulls.place(SHAPES[shapeName], frame, size)
end

function hulls.contains(hull: Hull, point: vector): boolean
	for index, normal in hull.normals do
		if dot(normal, point) > hull.offsets[index] then
			return false
		end
	end
	return true
end

local function hasPlaneBetween(a: Hull, b: Hull, margin: number): boolean
	for index, normal in a.normals do
		if -support(b, -normal) >= a.offsets[index] + margin then
			return true
		end
	end
	return false
end

-- Whether they are less than `margin` apart. Two edges that pass each other closely may count as well.
function hulls.overlap(a: Hull, b: Hull, margin: number): boolean
	local gap = vector.max(a.min - b.max, b.min - a.max)
	return math.max(gap.x, gap.y, gap.z) < margin
		and not hasPlaneBetween(a, b, margin)
		and not hasPlaneBetween(b, a, margin)
end

-- Moves a point from `origin` by `direction`. Returns the fraction of the way at which it enters the hull, and the normal
-- there. From inside, it does not hit, nor does a point from the surface. `reach` makes the point a shape, by giving how far that reaches in a direction.
function hulls.sweep(hull: Hull, origin: vector, direction: vector, reach: ((vector) -> number)?): (number?, vector?)
	local enters, leaves, entered = -math.huge, 1, nil
	for index, normal in hull.normals do
		local outside = dot(normal, origin) - hull.offsets[index] - (if reach then reach(-normal) else 0)
		local approach = -dot(normal, direction)
		if approach > 0 and outside / approach > enters then
			enters, entered = outside / approach, normal
		elseif approach < 0 then
			leaves = math.min(leaves, outside / approach)
		elseif approach == 0 and outside >= 0 then
			return nil, nil
		end
	end
	if enters < 0 or enters == 0 and not reach or enters > leaves then
		return nil, nil
	end
	return enters, entered
end

-- How far `hull` must rise to be clear of `obstacle`, which it overlaps.
function hulls.riseToClear(hull: Hull, obstacle: Hull): number
	local least = obstacle.max.y - hull.min.y
	for _, side in { { obstacle, hull, 1 }, { hull, obstacle, -1 } } do
		local own, other, upward = table.unpack(side)
		for index, normal in own.normals do
			if normal.y * upward > 1e-3 then
				least = math.min(least, (own.offsets[index] + support(other, -normal)) / (normal.y * upward))
			end
		end
	end
	return least
end

return hulls
