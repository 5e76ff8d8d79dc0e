"""An organiser's own rules, as steps of a declared action: the skills and items of `wizard` and `sentinel`."""
