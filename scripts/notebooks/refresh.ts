// A student's kernel runs this as it starts, because the launcher cannot load TypeScript itself.
import { ROOT } from "../../addons/storage/revision.js";
import { writeStudentStages } from "./student-stages.js";

console.log(JSON.stringify(await writeStudentStages(ROOT)));
