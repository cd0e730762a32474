include "fzn_mdd.mzn";
include "seapearl_switch.mzn";

% This is one diagram, whose last level reads b. Node N + 1 is the old end, and node N + k
% is where a word that has left the diagram is at level k.
predicate fzn_mdd_reif(array[int] of var int: xs, int: N, array[int] of int: level, int: E,
    array[int] of int: from, array[int] of set of int: label, array[int] of int: to, var bool: b) =
  let {
    int: n = length(xs);
    set of int: used = array_union(label);
    set of int: Values = if card(used) = 0 then 0..0 else min(used) - 1..max(used) + 1 endif;
    array[int] of int: inner = [node | node in 1..N where level[node] in 1..n];
  } in
  if n = 0 then not b
  else
    seapearl_mdd(
      [seapearl_clamp(x, min(Values), max(Values)) | x in xs] ++ [bool2int(b)],
      level ++ [n + 1] ++ [k | k in 2..n + 1],
      from ++ inner ++ [N + k | k in 1..n + 1],
      label ++ [Values diff array_union([label[e] | e in 1..E where from[e] = node]) | node in inner] ++
        [{1}] ++ [Values | k in 2..n] ++ [{0}],
      [if node = 0 then N + 1 else node endif | node in to] ++ [N + level[node] + 1 | node in inner] ++
        [0] ++ [N + k + 1 | k in 2..n] ++ [0])
  endif;
