MATCH (paper:Paper)-[:HAS_CONTRIBUTION]->()-[:HAS_PROBLEM]->(node)
WITH node, count(paper) AS papers
WHERE papers > 1
RETURN node.label AS problem, papers
ORDER BY papers DESC, problem
