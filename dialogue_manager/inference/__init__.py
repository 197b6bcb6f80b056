"""The belief network: rules become nodes in it, and it is queried and reduced."""
