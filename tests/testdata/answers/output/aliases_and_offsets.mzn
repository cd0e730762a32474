% first: board = [| 3: 4: | -1: 2, 0 | 0: 2, 1 |]; copy = 1; given = true; spare = 5;
% Constants, aliases and a variable in no constraint are printed, with the model's index sets.
array[-1..0, 3..4] of var 0..2: board;
var 0..2: copy;
var bool: given;
var 5..6: spare;
constraint board[-1, 3] = 2 /\ board[0, 3] = board[-1, 3] /\ copy = board[0, 4] /\ given;
constraint board[-1, 4] < copy;
solve :: int_search(array1d(board) ++ [spare], input_order, indomain_min) satisfy;
