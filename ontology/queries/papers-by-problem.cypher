MATCH (paper:Paper)-[:HAS_CONTRIBUTION]->()-[:HAS_PROBLEM]->(node)-[:CLOSE_MATCH*0..1]->(named)
WHERE toLower(named.label) CONTAINS toLower(coalesce($problem, ''))
WITH DISTINCT node.label AS research_problem, paper.file AS file, paper.title AS title
RETURN research_problem, file, title
ORDER BY research_problem, file, coalesce(title, '')
