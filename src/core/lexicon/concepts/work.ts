// What lists of jobs, homes, lodgings and vehicles hold.
// Written by a model.

export const WORK_FIELDS = {
  salary: {
    kindOf: 'price',
    classes: 'salary',
    names: `salaries pay wage compensation remuneration gehalt lohn vergütung verdienst salaire rémunération salario
      sueldo stipendio retribuzione salaris loon lön løn palkka wynagrodzenie plat зарплата 給与 給料 年収 薪资 工资
      급여 연봉`,
  },
};
