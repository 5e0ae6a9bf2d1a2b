"""Games that are played rather than read: `Game`, its dealer, and the generator."""
