predicate seapearl_lex_int(array[int] of var int: xs, array[int] of var int: ys, bool: strict);
predicate seapearl_lex_bool(array[int] of var bool: xs, array[int] of var bool: ys, bool: strict);
