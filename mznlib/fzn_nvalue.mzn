predicate seapearl_nvalue(var int: n, array[int] of var int: x);

predicate fzn_nvalue(var int: n, array[int] of var int: xs) = seapearl_nvalue(n, xs);
