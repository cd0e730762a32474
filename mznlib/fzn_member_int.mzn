predicate seapearl_member(array[int] of var int: x, var int: y);

predicate fzn_member_int(array[int] of var int: x, var int: y) = seapearl_member(x, y);
