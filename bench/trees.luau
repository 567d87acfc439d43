-- The trees that are measured. Each function takes a library with Arbor's API, and returns a root.
local work = require(script.Parent.callbacks)

local trees = {}

-- A library whose `select` is its `priority`, for the same trees as the docs would write them.
function trees.withPriority(bt)
	return setmetatable({ select = bt.priority }, { __index = bt })
end

function trees.ladder(bt, tagged: boolean?)
	local branches = {}
	for index, condition in { work.isHurt, work.isNear, work.isSeen, work.isHeard } do
		local check, hit = bt.check(condition), bt.action(work.hit)
		branches[index] = if tagged
			then bt.sequence({ check:tag("if"), hit:tag("then") }):tag("branch")
			else bt.sequence({ check, hit })
	end
	table.insert(branches, bt.action(work.hit))
	return bt.select(branches)
end

function trees.guard(bt)
	local strike = bt.sequence({ bt.check(work.isNear), bt.action(work.hit), bt.wait(0.25) })
	local fight = bt.parallel(1)({ bt.action(work.move(12)):timeout(600):retry(3), strike:always("success"):loop() })
	local greet = bt.action(work.hit):cooldown(600):always("success")
	return bt.select({
		bt.sequence({ bt.check(work.isHurt), bt.action(work.move(8)):tag("flee") }),
		bt.sequence({ bt.check(work.isSeen), fight }):tag("fight"),
		bt.action(work.move(10)):timeout(600):guard(work.isHeard):tag("investigate"),
		bt.sequence({ greet, bt.action(work.move(6)), bt.wait(1) }):loop():tag("patrol"),
	}):serve(bt.poll(600, work.scan), bt.poll(900, work.scan))
end

function trees.boss(bt)
	local phases = {}
	for phase = 0, 7 do
		local moves = {}
		for index = 1, 6 do
			moves[index] = bt.sequence({
				bt.check(work.isTurnOf(index)),
				bt.check(work.isDead):invert(),
				bt.action(work.move(4)):timeout(600),
				bt.wait(0.25),
				bt.action(work.hit),
			}):tag(`move{index}`)
		end
		table.insert(phases, bt.select(moves):guard(work.inMood(phase)):tag(`phase{phase}`))
	end
	table.insert(phases, bt.action(work.idle))
	return bt.select(phases)
end

-- A library that has no `when` is given functions that do the same.
function trees.town(bt)
	local isHurt = if bt.when then bt.when("health", "<", 30) else work.isHurt
	local function has(key: string)
		return if bt.when then bt.when(key) else work.has(key)
	end
	local chores = bt.sequence({ bt.action(work.hit), bt.wait(4), bt.action(work.hit), bt.wait(3) })
	return bt.select({
		bt.action(work.busy):guard(isHurt),
		bt.action(work.busy):guard(has("target")),
		bt.sequence({ bt.action(work.hit), bt.wait(2) }):guard(has("noise")),
		chores:loop(),
	}):serve(bt.poll(1, work.scan))
end

function trees.leaf(bt)
	return bt.action(work.hit)
end

local function chain(bt, leaf, depth: number)
	local node = leaf
	for _ = 2, depth do
		node = bt.sequence({ node })
	end
	return node
end

function trees.deep(bt)
	return chain(bt, bt.action(work.move(4)), 20)
end

function trees.wide(bt)
	local branches = {}
	for index = 1, 49 do
		branches[index] = bt.sequence({ bt.check(work.isDead), bt.action(work.hit) })
	end
	branches[50] = bt.action(work.hit)
	return bt.select(branches)
end

-- The guards take turns, so each tick halts one deep branch and enters the other.
function trees.switching(bt)
	local function flips(board: work.Board): boolean
		board.scans += 1
		return board.scans % 2 == 0
	end
	return bt.select({ chain(bt, bt.action(work.move(9)), 10):guard(flips), chain(bt, bt.action(work.move(9)), 10) })
end

return trees
