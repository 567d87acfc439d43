--!strict
-- A boss with three phases, weighted attacks on cooldowns, a wind-up, and a flinch that interrupts.
local bt = require(game:GetService("ReplicatedStorage").Canopy)

type Board = { health: number, hit: RBXScriptSignal, announce: (event: string) -> () }

local function phaseOf(board: Board): number
	return if board.health > 66 then 1 elseif board.health > 33 then 2 else 3
end

local function attack(name: string, windUp: number)
	return bt.wait(windUp):finally(function(board: Board, _boss, outcome: bt.Outcome)
		board.announce(if outcome == "success" then name else `{name} interrupted`)
	end)
end

-- Every phase uses this one node, so a change of phase does not reset its cooldown.
local slam = attack("slam", 1):cooldown(function(board: Board)
	return 8 - 2 * phaseOf(board)
end)
-- With "end", being interrupted uses it up too.
local meteor = attack("meteor", 2):cooldown(10, "end")
local swipe = attack("swipe", 0.5)

local fight = bt.switch(phaseOf, {
	[1] = bt.shuffle({ slam, swipe }, { 1000, 1 }),
	[2] = bt.shuffle({ slam, meteor, swipe }, { 1000, 5, 1 }),
	[3] = bt.shuffle({ slam, meteor, swipe }, { 1000, 1000, 1 }),
})

local wasHit = bt.fired(function(board: Board)
	return board.hit
end, function(board: Board)
	board.announce("flinch")
end)

return bt.priority({ bt.sequence({ wasHit, bt.wait(0.5) }), fight:loop() })
