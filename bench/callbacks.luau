-- The work that every side does. It only touches the board, so the time measured is the library's.
export type Board = {
	hits: number,
	halts: number,
	scans: number,
	left: number,
	mood: number,
	health: number,
	near: boolean,
	seen: boolean,
	heard: boolean,
}

local callbacks = {}

-- Moods rotate, so that all branches run and every agent changes branch now and then.
function callbacks.setMood(board: Board, agent: number, round: number)
	local mood = (agent + round // 20) % 8
	board.mood, board.health = mood, if mood == 0 then 10 else 100
	board.near, board.seen, board.heard = mood == 1, mood <= 3, mood == 4
end

function callbacks.newBoard(agent: number): Board
	local board = { hits = 0, halts = 0, scans = 0, left = 0 } :: Board
	callbacks.setMood(board, agent, 0)
	return board
end

function callbacks.isHurt(board: Board): boolean
	return board.health < 30
end

function callbacks.isDead(board: Board): boolean
	return board.health <= 0
end

function callbacks.isNear(board: Board): boolean
	return board.near
end

function callbacks.isSeen(board: Board): boolean
	return board.seen
end

function callbacks.isHeard(board: Board): boolean
	return board.heard
end

function callbacks.inMood(mood: number): (Board) -> boolean
	return function(board)
		return board.mood == mood
	end
end

function callbacks.isTurnOf(move: number): (Board) -> boolean
	return function(board)
		return (board.hits + move) % 6 == 0
	end
end

function callbacks.has(key: string): (Board) -> boolean
	return function(board)
		return board[key]
	end
end

callbacks.busy = {
	tick = function(board: { steps: number }): string
		board.steps += 1
		return "running"
	end,
	halt = function(board: Board)
		board.halts += 1
	end,
}

function callbacks.idle(): string
	return "running"
end

function callbacks.fail(): string
	return "failure"
end

function callbacks.hit(board: Board): string
	board.hits += 1
	return "success"
end

function callbacks.scan(board: Board)
	board.scans += 1
end

function callbacks.move(ticks: number): { [string]: (Board) -> ...string }
	return {
		enter = function(board)
			board.left = ticks
			return "running"
		end,
		tick = function(board)
			board.left -= 1
			return if board.left <= 0 then "success" else "running"
		end,
		halt = function(board)
			board.halts += 1
		end,
	}
end

return callbacks
