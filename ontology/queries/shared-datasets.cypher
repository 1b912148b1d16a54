MATCH (paper:Paper)-[:MENTIONS]->(node:Dataset)
WITH node, count(paper) AS papers
WHERE papers > 1
RETURN node.label AS dataset, papers
ORDER BY papers DESC, dataset
