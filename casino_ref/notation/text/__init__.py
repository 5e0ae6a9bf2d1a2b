"""Records in the notation of grammar/casino.lark."""
