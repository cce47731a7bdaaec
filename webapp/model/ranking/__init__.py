"""These modules rank Camel Cards hands, and describe and improve poker hands."""
