import './input.css';

export { CommandEditor } from './CommandEditor';
export { InputLab } from './InputLab';
