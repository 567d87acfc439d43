-- Runs the sections named in the arguments, or all of them, and prints a table for each.
local ReplicatedStorage = game:GetService("ReplicatedStorage")

local byHand = require(script.Parent["by-hand"])
local crowd = require(script.Parent.crowd)
local recording = require(script.Parent.recording)
local row = require(script.Parent.row)
local scaling = require(script.Parent.scaling)
local scheduling = require(script.Parent.scheduling)
local ticks = require(script.Parent.ticks)
local town = require(script.Parent.town)
local trees = require(script.Parent.trees)
local work = require(script.Parent.callbacks)

local WORKLOADS = { "ladder", "guard", "boss" }
local SHAPES = { "leaf", "deep", "wide", "switching" }
local CROWD_RUNS = 5

local canopy = require(ReplicatedStorage.Canopy)
local peer = if ReplicatedStorage:FindFirstChild("Peer") then require(ReplicatedStorage.Peer) else nil

local function sideOf(name: string, bt, root, prepare: ((unknown) -> ())?): ticks.Side
	return {
		name = name,
		bind = function(board)
			local context = bt.bind(root, board)
			if prepare then
				prepare(context)
			end
			return context
		end,
	}
end

local function librarySides(tree: string, bt): { ticks.Side }
	return { sideOf("Canopy", canopy, trees[tree](bt)), peer and sideOf("the peer", peer, trees[tree](peer)) }
end

-- Returns the product of the speed-ups over the peer.
local function compareTicks(title: string, names: { string }, bt): number
	row(`{title}, ns a tick`, "Canopy", "by hand", "peer", "peer/Canopy")
	local product = 1
	for _, name in names do
		local sides, bind = librarySides(name, bt), byHand(name)
		if bind then
			table.insert(sides, { name = "the code by hand", bind = bind })
		end
		local times = ticks.time(sides)
		row(name, times[1], bind and times[#times], peer and times[2], peer and times[2] / times[1])
		product *= if peer then times[2] / times[1] else 1
	end
	return product
end

local sections = {}

function sections.ticks()
	local product = compareTicks("select", WORKLOADS, canopy)
	row("geometric mean", nil, nil, nil, peer and product ^ (1 / #WORKLOADS))
end

-- The peer keeps its `select`.
function sections.priority()
	local product = compareTicks("priority", WORKLOADS, trees.withPriority(canopy))
	row("geometric mean", nil, nil, nil, peer and product ^ (1 / #WORKLOADS))
end

function sections.shapes()
	compareTicks("select", SHAPES, canopy)
end

function sections.overhead()
	local ladder = trees.ladder(canopy)
	local sides = {
		sideOf("plain", canopy, ladder),
		sideOf("every node tagged", canopy, trees.ladder(canopy, true)),
		sideOf("tracing turned off again", canopy, ladder, function(context)
			context:trace()
			context:trace(false)
		end),
		sideOf("paused and resumed", canopy, ladder, function(context)
			context:pause()
			context:resume()
		end),
	}
	row("ladder", "ns a tick", "against plain")
	local times = ticks.time(sides)
	for index, side in sides do
		row(side.name, times[index], times[index] / times[1])
	end
end

function sections.memory()
	row("bytes", "an agent", "a tick", "peer: agent", "peer: tick")
	for _, name in WORKLOADS do
		local sides = librarySides(name, canopy)
		local kept, allocated = ticks.weigh(sides[1])
		if peer then
			row(name, kept, allocated, ticks.weigh(sides[2]))
		else
			row(name, kept, allocated)
		end
		row(`{name}, with priority`, ticks.weigh(librarySides(name, trees.withPriority(canopy))[1]))
	end
end

function sections.recording()
	row("200 guards, ns a tick", "plain", "traced", "ratio", "MB held")
	local plain, traced, held = recording(canopy)
	row("600 ticks recorded", plain, traced, traced / plain, held)
end

local function compareCrowds(sides: { unknown }, play: (bt: unknown) -> (number, number, { number }))
	local best = {}
	for _ = 1, CROWD_RUNS do
		for side, bt in sides do
			local run = { play(bt) }
			best[side] = if best[side] and best[side][1] < run[1] then best[side] else run
		end
	end
	local mean, slow, done = table.unpack(best[1])
	row("Canopy", mean, slow, done[1])
	if peer then
		local peerMean, peerSlow, peerDone = table.unpack(best[2])
		row("peer", peerMean, peerSlow, peerDone[1])
		row("peer/Canopy", peerMean / mean, peerSlow / slow)
		for index, count in done do
			-- Spreading moves each agent's ticks by up to an interval, and rounding can make Arbor's polls a tick late.
			assert(
				math.abs(peerDone[index] / count - 1) < 0.12,
				`the crowds did not do the same work: {count} and {peerDone[index]}`
			)
		end
	end
end

function sections.crowd()
	row("crowd, ms a frame", "mean", "99th", "hits")
	compareCrowds({ canopy, peer }, crowd)
end

function sections.town()
	-- Their clocks move with the frames, so that polls fire.
	local sides = {
		_G.host.requireOnGameClock(ReplicatedStorage.Canopy),
		peer and _G.host.requireOnGameClock(ReplicatedStorage.Peer),
	}
	for _, size in { { 10_000, 10 }, { 2000, 0 } } do
		local agents, rate = table.unpack(size)
		row(`{agents} at {if rate > 0 then `{rate} Hz` else "every frame"}, ms`, "mean", "99th", "hits")
		compareCrowds(sides, function(bt)
			return town.play(bt, agents, rate)
		end)
	end
	row("bytes an agent", "kept", "in 600 steps")
	row("started", town.weigh(sides[1], 10_000))
end

function sections.scheduling()
	row("a step", "microseconds", "ticks")
	for _, agents in { 1000, 10_000 } do
		local milliseconds, made = scheduling.rarelyDue(canopy, agents)
		row(`{agents} rarely due`, milliseconds * 1000, made)
	end
	for _, agents in { 10_000, 40_000 } do
		local milliseconds, made = scheduling.overBudget(canopy, agents)
		row(`{agents} on a 2 ms budget`, milliseconds * 1000, made)
	end
end

function sections.shuffle()
	row("1,000 failing children", "microseconds", "over select")
	local children, weights, baseline = {}, {}, nil
	for index = 1, 1000 do
		children[index], weights[index] = canopy.action(work.fail), index
	end
	local roots = { canopy.select(children), canopy.shuffle(children), canopy.shuffle(children, weights) }
	for index, label in { "select", "shuffle", "shuffle with weights" } do
		local context, best = canopy.bind(roots[index], {}), math.huge
		for _ = 1, 200 do
			local began = os.clock()
			context:tick()
			best = math.min(best, os.clock() - began)
		end
		baseline = baseline or best
		row(label, best * 1e6, best / baseline)
	end
end

function sections.scaling()
	row("ms", "1,000", "10,000", "ratio")
	local labels, small, large = scaling(canopy)
	for _, label in labels do
		row(label, small[label], large[label], large[label] / small[label])
	end
end

local ALL = {
	"ticks",
	"priority",
	"shapes",
	"overhead",
	"memory",
	"recording",
	"crowd",
	"town",
	"scheduling",
	"shuffle",
	"scaling",
}
for _, name in if #_G.host.args > 0 then _G.host.args else ALL do
	print("")
	assert(sections[name], `there is no section "{name}"; expected one of {table.concat(ALL, ", ")}`)()
end
return nil
