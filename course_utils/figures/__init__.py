"""The lessons' pictures: one style, shared drawing helpers, and a module of figures per week."""
